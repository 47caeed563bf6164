"""Ends a game early when both engines agree on how it stands."""

from plyworks.arena.match.settings import Adjudication
from plyworks.engines.core.result import Result
from plyworks.protocol.client import Info
from plyworks.protocol.replay import MAX_GAME_PLY

MATE_SCORE = 100_000


def score_for_p1(info: Info, side: int) -> int | None:
    score = info.score if info.mate is None else MATE_SCORE if info.mate > 0 else -MATE_SCORE
    return -score if score and side else score


def adjudicate(rules: Adjudication, scores: list[int | None], plies: int) -> tuple[Result, str] | None:
    """The result and its reason. `scores` has one for each move that the engines have played."""
    if rules.resign:
        least, moves = rules.resign
        if (last := _last(scores, moves)) and (min(last) >= least or max(last) <= -least):
            winner = Result.P1_WIN if last[0] > 0 else Result.P2_WIN
            return winner, f"both engines saw a lead of {least} or more for {moves} moves"
    if rules.draw:
        first_ply, most, moves = rules.draw
        if plies >= first_ply and (last := _last(scores, moves)) and max(map(abs, last)) <= most:
            return Result.DRAW, f"both engines saw a lead of at most {most} for {moves} moves"
    if plies >= min(rules.max_plies or MAX_GAME_PLY, MAX_GAME_PLY):
        return Result.DRAW, f"the game reached {plies} plies"
    return None


def _last(scores: list[int | None], moves: int) -> list[int]:
    """Both sides' scores for that many moves, or none unless all are there."""
    known = [score for score in scores[-2 * moves :] if score is not None]
    return known if len(known) == 2 * moves else []
