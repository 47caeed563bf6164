"""The style `naive`: five steps of one-move lookahead, of which the first to yield a move decides."""

from collections.abc import Sequence
from typing import NamedTuple

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter
from plyworks.engines.gess.game import Gess

STONE = 10
WIN_THREAT = 30
RING_THREAT = 20
EVEN_TRIES = 5


class Choice(NamedTuple):
    move: int
    step: int
    reason: str
    wins: bool = False


class Effect(NamedTuple):
    stones: int  # taken less lost
    own_rings: int  # left afterwards
    enemy_rings: int


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def is_safe(game: Gess, move: int) -> bool:
    return game.look_ahead(move)[0]


def ring_move(game: Gess, effects: dict[int, Effect]) -> Choice | None:
    own, enemy = len(game.rings(game.turn == 1)), len(game.rings(game.turn == 0))
    for move, effect in effects.items():
        if effect.enemy_rings < enemy:
            return Choice(move, 1, "destroys an enemy ring")
        if effect.own_rings > own:
            return Choice(move, 1, "makes a ring")
    return None


def best_gain(game: Gess, effects: dict[int, Effect]) -> Choice | None:
    own_before, enemy_before = game.threatened_rings(game.turn == 1), game.threatened_rings(game.turn == 0)
    best, most = None, 0
    for move, effect in effects.items():
        safe, threatens, own_after, enemy_after = game.look_ahead(move)
        attacked, exposed = max(enemy_after - enemy_before, 0), max(own_after - own_before, 0)
        gain = STONE * effect.stones + WIN_THREAT * threatens + RING_THREAT * (attacked - exposed)
        if safe and gain > most:
            verb = "wins" if effect.stones > 0 else "gives up"
            parts = {
                f"{verb} {_count(abs(effect.stones), 'stone')}": effect.stones,
                "threatens to win": threatens,
                f"attacks {_count(attacked, 'enemy ring')}": attacked,
                f"exposes {_count(exposed, 'ring')}": exposed,
            }
            details = ", ".join(text for text, count in parts.items() if count)
            best, most = Choice(move, 2, f"{details} and allows no win in reply, for {gain} points"), gain
    return best


def even_move(game: Gess, effects: dict[int, Effect]) -> Choice | None:
    even = [move for move, effect in effects.items() if effect.stones == 0][:EVEN_TRIES]
    return next(
        (
            Choice(move, 3, "is a random even one that allows no win in reply")
            for move in even
            if is_safe(game, move)
        ),
        None,
    )


def defence(game: Gess, effects: dict[int, Effect]) -> Choice | None:
    safe = (move for move in effects if game.threatened and is_safe(game, move))
    return next((Choice(move, 4, "stops the opponent's win") for move in safe), None)


def decide(game: Gess, moves: Sequence[int]) -> Choice:
    """Ties go to the earlier move, so `moves` is shuffled."""
    effects = {move: Effect(*game.effect(move)) for move in moves}
    for move, effect in effects.items():
        if effect.own_rings and not effect.enemy_rings:
            return Choice(move, 1, "wins at once", wins=True)
    rings = len(game.rings(game.turn == 1))
    kept = {move: effect for move, effect in effects.items() if effect.own_rings >= rings}
    for step in (ring_move, best_gain, even_move, defence):
        if choice := step(game, kept):
            return choice
    return Choice(next(iter(kept or effects)), 5, "is chosen at random")


class Naive(Player):
    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Gess)
        moves = list(limits.moves or game.moves())
        self.random.shuffle(moves)
        del moves[max(limits.most_nodes, 1) :]  # a node is a move looked at
        choice = decide(game, moves)
        reason = f"Step {choice.step}: the move {choice.reason}."
        report(
            Report(
                (choice.move,), mate=1 if choice.wins else None, nodes=len(moves), reason=reason, scored=False
            )
        )
        return choice.move
