"""Lists a game's moves by name, without making a Python integer of each."""

from __future__ import annotations

from collections.abc import Callable

from cython import cast, cclass, declare, final, sizeof
from cython.cimports.plyworks.engines.core.bits import U64Ptr, i32, mix, u32, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import Move

SLOTS = declare(u32, 1 << 15)


@final
@cclass
class MoveNames(Memory):
    """A direct-mapped cache of what `name` returns."""

    name: Callable[[int], str]
    moves = declare(U64Ptr)
    names = declare(list)

    def __init__(self, name: Callable[[int], str]) -> None:
        self.name = name
        self.moves = cast(U64Ptr, self.reserve(SLOTS * sizeof(u64)))
        self.names = [""] * cast(i32, SLOTS)

    def legal(self, game: Game) -> list[str]:
        count: i32 = game.legal_moves(game.scratch)
        listed: list[str] = [""] * count
        i: i32
        for i in range(count):
            move: Move = game.scratch[i]
            slot: u64 = move if move < SLOTS else mix(move) % SLOTS
            if self.moves[slot] != move:
                self.names[slot] = self.name(move)
                self.moves[slot] = move
            listed[i] = self.names[slot]
        return listed
