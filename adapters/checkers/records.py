"""PDN, GameType 21. Black moves first, and `1-0` is Black's win."""

from typing import Any

from adapters.records.record import Record
from adapters.records.tagged import TaggedFormat
from engines.core.errors import RecordError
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


FORMAT = Pdn
