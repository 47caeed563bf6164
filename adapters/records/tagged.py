"""Gives meaning to tags and moves: the base of PGN and PDN, and our own text form."""

import re
import shlex
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from adapters.records import movetext
from adapters.records.record import Format, Record, refusal, rule_options, shorten
from engines.core.errors import InputError, RecordError
from engines.core.result import Result
from protocol.adapter import Adapter

VERSION = "1"
GLYPH = re.compile(r"(?!--)[^\w\ufffd]+")  # an annotation that stands alone: !?, +-, =


class TaggedFormat(Format):
    player_tags: ClassVar[tuple[str, str]]  # for p1 and p2
    set_up_tags: ClassVar[tuple[str, ...]]
    filler: ClassVar[re.Pattern[str]] = GLYPH  # words among the moves that are not moves

    @abstractmethod
    def read_set_up(self, tags: dict[str, str]) -> Record:
        """A record with the options and position that `set_up_tags` give."""

    @abstractmethod
    def write_set_up(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]: ...

    def scan(self, text: str) -> Iterator[Record | RecordError]:
        for number, entry in enumerate(movetext.split(text), 1):
            try:
                yield self._read(number, entry)
            except RecordError as error:
                yield error

    def write(self, record: Record) -> str:
        adapter, game = record.set_up()
        return movetext.join(self.write_tags(record, adapter), record, game.turn)

    def write_tags(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]:
        ours = self._own_tags()
        others = {
            re.sub(r"[^A-Za-z0-9_]", "", name).lstrip("_"): value for name, value in record.tags.items()
        }
        return {
            **{name: value for name, value in others.items() if name and name.lower() not in ours},
            **dict(zip(self.player_tags, record.players, strict=True)),
            "Result": movetext.SCORES[record.result],
            **self.write_set_up(record, adapter),
        }

    def _own_tags(self) -> dict[str, str]:
        return {name.lower(): name for name in (*self.player_tags, *self.set_up_tags, "Result")}

    def _read(self, number: int, entry: movetext.Entry) -> Record:
        try:
            record = self._read_tags(entry)
            adapter, game = record.set_up()
            read_move = self.move_reader(record, adapter, game)
        except InputError as error:
            raise refusal(number, entry.line, "", entry.fault or error) from None
        record.options = rule_options(adapter) | record.options
        first_ply = game.turn + 2 * ((entry.first_number or 1) - 1)

        def place() -> str:
            return f"move {(first_ply + len(record.moves)) // 2 + 1} of {adapter.sides[game.turn]}"

        for word in entry.words:
            if word.startswith("{"):
                record.annotate(word[1:])
            elif not self.filler.fullmatch(word):
                try:
                    move = read_move(word.rstrip("!?*,"))
                    game.play(move)
                except InputError as error:
                    raise refusal(number, entry.line, f"{place()} ({shorten(word)})", error) from None
                record.moves.append(adapter.format_move(move))
        if entry.fault:
            raise refusal(number, entry.line, place(), entry.fault)
        return record

    def _read_tags(self, entry: movetext.Entry) -> Record:
        ours = self._own_tags()
        tags = {ours[name.lower()]: value for name, value in entry.tags.items() if name.lower() in ours}
        record = self.read_set_up(tags)
        record.tags = {name: value for name, value in entry.tags.items() if name.lower() not in ours}
        record.players = (tags.get(self.player_tags[0], "?"), tags.get(self.player_tags[1], "?"))
        stated = (tags.get("Result", "").translate(movetext.TYPOGRAPHY).replace(" ", ""), entry.ending)
        results = {movetext.RESULTS.get(text, Result.NONE) for text in stated} - {Result.NONE}
        if len(results) > 1:
            raise RecordError(f"the Result tag says {stated[0]}, but the moves end in {stated[1]}")
        record.result = results.pop() if results else Result.NONE
        return record


class PlainFormat(TaggedFormat):
    """Our own form, for any game that has no standard one."""

    suffix = ".plw"
    player_tags = ("Player1", "Player2")
    set_up_tags = ("Game", "Version", "Options", "Position")

    def read_set_up(self, tags: dict[str, str]) -> Record:
        if tags.get("Game", self.game).lower() != self.game:
            raise RecordError(f"this is a game of {tags['Game']}, not {self.game}")
        if tags.get("Version", VERSION) != VERSION:
            raise RecordError(f"only version {VERSION} of the format is known, not '{tags['Version']}'")
        try:
            options = dict(word.split("=", 1) for word in shlex.split(tags.get("Options", "")[:4096]))
        except ValueError:
            raise RecordError("the Options tag is a list of NAME=VALUE") from None
        options = rule_options(Record(self.game, options=options).adapter())
        return Record(self.game, position=tags.get("Position") or None, options=options)

    def write_set_up(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]:
        options = shlex.join(f"{name}={value}" for name, value in rule_options(adapter).items())
        tags = {"Options": options, "Position": record.position}
        return {name: value for name, value in tags.items() if value}

    def write_tags(self, record: Record, adapter: Adapter[Any]) -> dict[str, str]:
        return {"Game": self.game, "Version": VERSION} | super().write_tags(record, adapter)
