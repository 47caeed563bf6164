"""Fixed-node games inside one process, through any adapter."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from plyworks.adapters.records import Record
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Settings, random_opening
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Adapter

OPENING_TRIES = 1000
HASH_MB = 2  # the table is cleared for every game


@dataclass(frozen=True)
class Plan:
    """All that decides the games: game N of one plan is always the same."""

    game: str
    options: dict[str, str]
    nodes: int = 2000
    opening_plies: int = 6
    balance: int = 200
    max_plies: int = 400
    seed: int = 1

    def adapter(self) -> Adapter[Any]:
        return Record(self.game, options=self.options).adapter()


@dataclass(frozen=True)
class Played:
    moves: list[str]
    scores: list[int | None]  # the mover's, before each move; None in the opening and for a proved result
    result: str

    def points(self, side: int) -> float:
        return Result(self.result).points(side)


def think(player: Player, game: Game, nodes: int) -> Report:
    reports: list[Report] = []
    player.choose(game, Limits(nodes=nodes), Clock(), reports.append)
    return reports[-1]


def reset(player: Player, random: Random) -> None:
    player.configure(Settings(hash_mb=HASH_MB, seed=random.randrange(1, 2**31)))
    player.new_game()


def opening(plan: Plan, adapter: Adapter[Any], judge: Player, random: Random) -> Game:
    """Random moves that leave an even game."""
    for _ in range(OPENING_TRIES):
        game: Game = adapter.start()
        if random_opening(game, plan.opening_plies, random):
            reset(judge, random)
            report = think(judge, game, plan.nodes)
            if report.mate is None and abs(report.score) <= plan.balance:
                return game
    raise InputError(f"no even opening in {OPENING_TRIES} tries: lower --opening-plies or raise --balance")


def play(plan: Plan, number: int, players: Sequence[Player], judge: Player) -> Played:
    """Plays p1 against p2 from the plan's opening of this number, which `judge` finds even."""
    adapter, random = plan.adapter(), Random(f"{plan.seed} {number}")
    game = opening(plan, adapter, judge, random)
    scores: list[int | None] = [None] * len(game.history)
    for player in players:
        reset(player, random)
    claimed = Result.NONE
    while (result := game.result()) is Result.NONE and len(game.history) < plan.max_plies:
        report = think(players[game.turn], game, plan.nodes)
        claim = proved_result(game, report)
        if claim is not Result.NONE and claim is claimed:  # both sides have proved it
            result = claim
            break
        claimed = claim
        scores.append(report.score if report.mate is None else None)
        game.play(report.pv[0])
    moves = [adapter.format_move(move) for move in game.history]
    return Played(moves, scores, Result.DRAW if result is Result.NONE else result)


def proved_result(game: Game, report: Report) -> Result:
    if not report.mate:
        return Result.NONE
    return Result.P1_WIN if (report.mate > 0) == (game.turn == 0) else Result.P2_WIN


def duel_pair(plan: Plan, number: int, one: Player, other: Player) -> float:
    """The points of `one` from an opening played with both colours."""
    seatings = enumerate([(one, other), (other, one)])
    return sum(play(plan, number, players, other).points(side) for side, players in seatings)
