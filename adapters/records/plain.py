"""Plyworks text: our own form, for any game that has no standard one."""

import re
import shlex

from plyworks.adapters import registry
from plyworks.adapters.records.format import Likeness
from plyworks.adapters.records.record import UNWRITABLE, Record, rule_options, shorten
from plyworks.adapters.records.tagged import TaggedFormat
from plyworks.adapters.records.tree import Tree
from plyworks.engines.core.errors import RecordError

VERSIONS = ("1", "2")  # 2 adds the escapes in tags, and is written only where one is needed


class PlainFormat(TaggedFormat):
    suffix = ".plw"
    player_tags = ("Player1", "Player2")
    set_up_tags = ("Game", "Version", "Options", "Position")
    leading_tags = ("Game", "Version")

    def recognise(self, head: str) -> Likeness:
        named = re.search(r'(?:^|\])\s?\[Game\s+["“](\w+)["”]', head, re.MULTILINE | re.IGNORECASE)
        if named and named[1].lower() == self.game:
            return Likeness.DECLARED
        return Likeness.LIKELY if named and '[Version "' in head else Likeness.NONE

    def read_set_up(self, tags: dict[str, str], rules: dict[str, str]) -> Record:
        game = tags.get("Game", self.game)
        if game.lower() not in (self.game, *registry.GAMES):
            raise RecordError(f"there is no game called '{shorten(game)}'")
        if game.lower() != self.game:
            raise RecordError(f"this is a game of {game}, not {self.game}")
        if tags.get("Version", VERSIONS[0]) not in VERSIONS:
            raise RecordError(f"only versions {' and '.join(VERSIONS)} are known, not '{tags['Version']}'")
        try:
            options = dict(word.split("=", 1) for word in shlex.split(tags.get("Options", "")[:4096]))
        except ValueError:
            raise RecordError("the Options tag is a list of NAME=VALUE") from None
        return Record(self.game, position=tags.get("Position") or None, options=options or rules)

    def write_set_up(self, tree: Tree) -> dict[str, str]:
        rules = rule_options(tree.line(tree.root).adapter())
        text = "".join([*tree.players, *tree.tags.values()])
        tags = {
            "Game": self.game,
            "Version": VERSIONS["\n" in text or bool(UNWRITABLE.search(text))],
            "Options": shlex.join(f"{name}={value}" for name, value in rules.items()),
            "Position": tree.position,
        }
        return {name: value for name, value in tags.items() if value}


FORMATS = (PlainFormat,)
