"""PDN, GameType 21. Black moves first, and `1-0` is Black's win."""

import re
from typing import cast

from plyworks.adapters.checkers import notation
from plyworks.adapters.records import movetext
from plyworks.adapters.records.format import Likeness
from plyworks.adapters.records.record import Record
from plyworks.adapters.records.replay import Replay
from plyworks.adapters.records.tagged import TaggedFormat, without_comments
from plyworks.adapters.records.tree import Tree
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.result import Result

GAME_TYPE = "21"
DOUBLE_FORFEIT = "0-0"
SEPARATOR = re.compile(r"(?<=[0-9])(?: ?([-x]) | ([-x])|:)(?=[0-9])")


class PdnReplay(Replay):
    def readings(self, text: str) -> list[str]:
        return [
            notation.format_move(move)
            for move in notation.fitting_moves(cast(CheckersRules, self.game), text)
        ]


class Pdn(TaggedFormat):
    suffix = ".pdn"
    replay = PdnReplay
    player_tags = ("Black", "White")
    set_up_tags = ("GameType", "SetUp", "FEN")
    spelled_tags = ("GameType",)
    results = movetext.RESULTS | {DOUBLE_FORFEIT: Result.NONE}

    def recognise(self, head: str) -> Likeness:
        bare = without_comments(head)
        if re.search(r'^\[GameType\s|[\[/]FEN\s+"[BW]:', bare, re.MULTILINE):
            return Likeness.DECLARED
        moves = re.search(r"(?<!\S)1\.[. ]*+[0-9]+ ?[-x] ?0?[1-9]", re.sub(r"\[.*\]", "", bare))
        return Likeness.LIKELY if moves else Likeness.NONE

    def tidy(self, moves: str) -> str:
        """Old files pad their squares with spaces, and some write a capture with a colon."""
        return SEPARATOR.sub(lambda found: found[1] or found[2] or "x", moves)

    def ending(self, tag: str, result: Result) -> str:
        return tag if tag in self.results and tag.isascii() else super().ending(tag, result)

    def read_set_up(self, tags: dict[str, str], rules: dict[str, str]) -> Record:
        kind = tags.get("GameType", "").partition(",")[0].strip()
        if kind not in ("", GAME_TYPE):
            raise RecordError(f"GameType {kind} is not American checkers, which is {GAME_TYPE}")
        position = re.sub(r":[HF][0-9]+", "", tags.get("FEN", ""))  # lidraughts adds move counters
        return Record(self.game, position=position or None, options=rules)

    def write_set_up(self, tree: Tree) -> dict[str, str]:
        tags = {"GameType": GAME_TYPE}
        return tags if tree.position is None else tags | {"SetUp": "1", "FEN": tree.position}


FORMATS = (Pdn,)
