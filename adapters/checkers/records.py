"""PDN, GameType 21. Black moves first, and `1-0` is Black's win."""

import re
from collections.abc import Callable
from typing import Any

from adapters.records.record import Record
from adapters.records.tagged import TaggedFormat
from engines.core.errors import AmbiguousMoveError, MoveError, RecordError
from engines.core.game import Game
from protocol.adapter import Adapter

GAME_TYPE = "21"


class Pdn(TaggedFormat):
    suffix = ".pdn"
    player_tags = ("Black", "White")
    set_up_tags = ("GameType", "SetUp", "FEN")

    def read_set_up(self, tags: dict[str, str]) -> Record:
        kind = tags.get("GameType", "").partition(",")[0].strip()
        if kind not in ("", GAME_TYPE):
            raise RecordError(f"GameType {kind} is not American checkers, which is {GAME_TYPE}")
        return Record(self.game, position=tags.get("FEN") or None)

    def write_set_up(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]:
        tags = {"GameType": GAME_TYPE}
        return tags if record.position is None else tags | {"SetUp": "1", "FEN": record.position}

    def move_reader(self, record: Record, adapter: Adapter[Any], game: Game) -> Callable[[str], int]:
        def read_move(text: str) -> int:
            try:
                return adapter.parse_move(game, text)
            except MoveError:
                fits = [move for move in game.moves() if _fits(text, adapter.format_move(move))]
                if len(fits) > 1:
                    raise AmbiguousMoveError("more than one capture fits: give the whole path") from None
                if not fits:
                    raise
                return fits[0]

        return read_move


def _fits(written: str, move: str) -> bool:
    """People mix up `-` and `x`, pad squares with a 0, and leave out some of a capture's landings."""
    squares = [square.lstrip("0") for square in re.split(r"[-xX:]", written)]
    path = re.split(r"[-x]", move)
    between = iter(path[1:-1])
    ends_agree = len(squares) > 1 and (squares[0], squares[-1]) == (path[0], path[-1])
    return ends_agree and all(square in between for square in squares[1:-1])


FORMAT = Pdn
