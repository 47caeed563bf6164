"""Gives an engine one problem, and judges all that it says. This is what a worker runs."""

from dataclasses import dataclass

from plyworks.adapters.records.record import legal_move, shorten
from plyworks.arena.match import seats
from plyworks.arena.match.clock import Clocks
from plyworks.arena.match.settings import Settings
from plyworks.arena.suite.epd import Problem
from plyworks.engines.core.errors import MoveError
from plyworks.engines.core.result import Result
from plyworks.protocol.client import Answer, Client, EngineError, Info


@dataclass
class Verdict:
    number: int  # from 1
    id: str
    solved: bool = False
    move: str | None = None
    mate: int | None = None  # the engine's last claim, in the winner's moves
    seconds: float | None = None  # from when on it had the solution
    nodes: int | None = None  # likewise
    false_claim: str | None = None
    fault: str | None = None


class Judge:
    def __init__(self, number: int, problem: Problem) -> None:
        self.problem = problem
        self.verdict = Verdict(number, problem.name)
        self.adapter, self.game = problem.start.replay()

    def hear(self, info: Info, seconds: float) -> None:
        """A report during the search."""
        if info.multipv != 1 or (info.score is None and info.mate is None):
            return
        self.verdict.false_claim = self.verdict.false_claim or self._refute(info)
        if not info.bound or _claim(info) is not None:  # a bound on a guess settles nothing
            self._note(self._name(info.pv[0]) if info.pv else None, info, seconds)

    def conclude(self, answer: Answer) -> None:
        verdict = self.verdict
        verdict.move, verdict.mate = self._name(answer.move or ""), _claim(answer.info)
        if verdict.move is None and not answer.resigned:
            said = f"played the illegal {answer.move}" if answer.move else f"gave no move {answer.error}"
            verdict.fault = shorten(said.strip(), 200)
        self._note(verdict.move, answer.info, answer.seconds)
        verdict.solved = verdict.seconds is not None and verdict.move is not None and not verdict.false_claim

    def _note(self, move: str | None, info: Info, seconds: float) -> None:
        problem, verdict = self.problem, self.verdict
        fits = move in problem.best if problem.best else not problem.avoid or move is not None
        if not fits or move in problem.avoid or problem.mate not in (None, _claim(info)):
            verdict.seconds = verdict.nodes = None
        elif verdict.seconds is None:
            verdict.seconds, verdict.nodes = round(seconds, 4), info.nodes

    def _refute(self, info: Info) -> str | None:
        """Why a claim of mate is false, if the file or the engine's own line shows it."""
        claim, known = _claim(info), self.problem.mate
        if claim is None or info.mate is None:
            return None
        if known and (claim * known <= 0 or abs(claim) < abs(known)):
            return f"mate {claim}, but the file has {known}"
        game, plies, mover = self.game, len(self.game.history), self.game.turn
        try:
            for word in info.pv[: abs(info.mate)]:
                if game.result() is Result.NONE:
                    game.play(legal_move(self.adapter, game, word))
            result, is_whole = game.result(), len(info.pv) >= abs(info.mate)
        except MoveError:
            return f"mate {claim}, but its line has the illegal {shorten(word)}"
        finally:
            while len(game.history) > plies:
                game.undo()
        holds = not is_whole if result is Result.NONE else result.points(mover) == (claim > 0)
        return None if holds else f"mate {claim}, but its line does not end so"

    def _name(self, text: str) -> str | None:
        try:
            return self.adapter.format_move(legal_move(self.adapter, self.game, text))
        except MoveError:
            return None


def solve(run: str, settings: Settings, task: tuple[int, Problem]) -> Verdict:
    judge = Judge(*task)
    with seats.table(run, settings) as (seat,):
        try:
            judge.conclude(_search(seat.new_game(settings.seed), settings, judge))
        except EngineError as error:
            seat.kill()
            judge.verdict.fault = shorten(str(error), 200)
    if not judge.verdict.solved:
        judge.verdict.seconds = judge.verdict.nodes = None
    return judge.verdict


def _search(engine: Client, settings: Settings, judge: Judge) -> Answer:
    def hear(info: Info) -> None:
        judge.hear(info, max(engine.process.arrival - engine.started, 0.0))

    limits, start = Clocks([settings.entrants[0].control] * 2).limits(0), judge.problem.start
    timeout = settings.patience + (limits.movetime or 0)
    return engine.search(start.position, start.moves, limits, hear, timeout)


def _claim(info: Info) -> int | None:
    """The mate that the report promises, in the winner's moves. "At best a win" promises none."""
    if info.mate is None or info.bound == ("upper" if info.mate > 0 else "lower"):
        return None
    return (info.mate + 1) // 2 if info.mate > 0 else -(-info.mate // 2)
