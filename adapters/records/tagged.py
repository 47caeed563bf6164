"""Gives meaning to tags and moves: the base of PGN, PDN and our own text form."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import ClassVar

from plyworks.adapters.records import exporter, movetext
from plyworks.adapters.records.format import HEAD, Format, GameError
from plyworks.adapters.records.parser import Parser
from plyworks.adapters.records.record import Record, shorten
from plyworks.adapters.records.replay import MainLineError, check
from plyworks.adapters.records.tree import Tree
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.engines.core.result import Result

REPEATED = "repeated tags"  # a property of the root: `NAME VALUE` for each tag that a later one hides
GAME_TEXT = re.compile(rf'^[ \t]*(?:\[{movetext.NAME}[ \t]*["“]|\{{|/FEN)', re.MULTILINE)
WRAPPED = re.compile(
    r"^(?:[2-9]|[1-9][0-9]+)\.|^1\.\.|(?:\*|\s(?:1-0|0-1|1/2-1/2))[ \t]*$|[({$!?]", re.MULTILINE
)


class TaggedFormat(Format):
    player_tags: ClassVar[tuple[str, str]]  # for p1 and p2
    set_up_tags: ClassVar[tuple[str, ...]]
    spelled_tags: ClassVar[tuple[str, ...]] = ()  # set-up tags that keep the file's own wording
    leading_tags: ClassVar[tuple[str, ...]] = ()  # written first, in this order
    results: ClassVar[dict[str, Result]] = movetext.RESULTS

    @abstractmethod
    def read_set_up(self, tags: dict[str, str], rules: dict[str, str]) -> Record:
        """The options and position that `set_up_tags` give, with `rules` where they give none."""

    @abstractmethod
    def write_set_up(self, tree: Tree) -> dict[str, str]: ...

    def tidy(self, moves: str) -> str:
        """A run of numbers and moves, with each move as one word and no words that mean nothing."""
        return moves

    def first_number(self, tree: Tree) -> int:
        return tree.first_number

    @cached_property
    def _tokens(self) -> re.Pattern[str]:
        return movetext.tokenizer(self.results)

    @cached_property
    def _own_tags(self) -> dict[str, str]:
        return {name.lower(): name for name in (*self.player_tags, *self.set_up_tags, "Result")}

    def holds_games(self, text: str) -> bool:
        head = text[:HEAD]
        return bool(GAME_TEXT.search(head) or (head.lstrip().startswith("1.") and WRAPPED.search(head)))

    def split(self, text: str) -> Iterator[tuple[int, int]]:
        return movetext.split(text, self._tokens)

    def read(self, text: str, rules: dict[str, str]) -> Tree:
        parsed = Parser(text, self._tokens, self.tidy)
        tags = self._read_tags(parsed)
        try:
            start = self.read_set_up({name: value.strip() for name, value in tags.items()}, rules)
            replay = self.replay(start)
            tree = replay.tree(start, parsed.root)
            self._read_head(tree, tags, parsed)
        except InputError as error:
            raise GameError(parsed.fault or error) from None
        first = 2 * (tree.first_number - 1) + replay.first_turn

        def place(ply: int) -> str:
            return f"move {(first + ply) // 2 + 1} of {replay.adapter.sides[(first + ply) % 2]}"

        try:
            check(tree.root, replay, lambda head, ply: exporter.variation_text(head, first + ply))
        except MainLineError as error:
            raise GameError(error.cause, f"{place(error.ply)} ({shorten(error.text)})") from None
        if parsed.fault:
            raise GameError(parsed.fault, place(len(tree.moves)))
        return tree

    def _read_tags(self, parsed: Parser) -> dict[str, str]:
        tags: dict[str, str] = {}
        for written, value in parsed.tags:
            name = self._own_tags.get(written.lower(), written)
            if tags.get(name, value) != value:
                parsed.root.properties.setdefault(REPEATED, []).append(f"{name} {tags[name]}")
            tags[name] = value
        return tags | {"FEN": parsed.position} if parsed.position else tags

    def _read_head(self, tree: Tree, tags: dict[str, str], parsed: Parser) -> None:
        """Of the tags that have a field in the tree, `tree.tags` gets only those worded unlike ours."""
        tree.players = (tags.get(self.player_tags[0], ""), tags.get(self.player_tags[1], ""))
        tree.first_number = parsed.first_number or 1
        tree.first_number = self.first_number(tree)
        tree.result = self._read_result(tags, parsed)
        tree.tags = {name: value for name, value in tags.items() if name.lower() not in self._own_tags}
        ours = self._write_tags(tree)
        for name in ("Result", *self.spelled_tags):
            if name in tags and tags[name] != ours.get(name):
                tree.tags[name] = tags[name]

    def _read_result(self, tags: dict[str, str], parsed: Parser) -> Result:
        last = parsed.root.end()
        if last.parent and last.move == tags.get("Result") and not parsed.ending:  # a double forfeit's 0-0
            last.parent.variations.remove(last)
            last.parent.annotate(last.comment)
        if parsed.ending not in ("", "*") and self._result(parsed.ending) is Result.NONE:
            tags.setdefault("Result", parsed.ending)
        results = {self._result(tags.get("Result", "")), self._result(parsed.ending)} - {Result.NONE}
        if len(results) > 1:
            raise RecordError(f"the Result tag says {tags['Result']}, but the moves end in {parsed.ending}")
        return results.pop() if results else Result.NONE

    def _result(self, text: str) -> Result:
        return self.results.get(text.translate(movetext.TYPOGRAPHY).replace(" ", ""), Result.NONE)

    def write(self, tree: Tree) -> str:
        tags = self._write_tags(tree)
        repeated = [text.partition(" ")[::2] for text in tree.root.properties.get(REPEATED, [])]
        head = [(name, value) for name, value in repeated if name in tags] + list(tags.items())
        order = {name: index for index, name in enumerate(self.leading_tags)}
        head.sort(key=lambda tag: order.get(tag[0], len(order)))
        ply = 2 * (self.first_number(tree) - 1) + tree.line(tree.root).set_up()[1].turn
        ending = self.ending(tags.get("Result", ""), tree.result)
        return exporter.game_text(head, tree.root, ply, self.labels(tree).__getitem__, ending)

    def ending(self, tag: str, result: Result) -> str:
        """What follows the moves."""
        return movetext.SCORES[result]

    def _write_tags(self, tree: Tree) -> dict[str, str]:
        named = ((re.sub(r"^\W+|[^\w+#=:.-]", "", name), value) for name, value in tree.tags.items())
        tags = {name: value for name, value in named if name and name.lower() not in self._own_tags}
        tags |= {tag: name for tag, name in zip(self.player_tags, tree.players, strict=True) if name}
        stated = tree.tags.get("Result")
        if stated is not None and self._result(stated) is tree.result:
            tags["Result"] = stated
        elif stated is not None or any(tree.players) or (tags and tree.result is not Result.NONE):
            tags["Result"] = movetext.SCORES[tree.result]
        return tags | self._spelled_set_up(tree)

    def _spelled_set_up(self, tree: Tree) -> dict[str, str]:
        """The set-up in the file's own wording, while that still means the same."""
        ours = self.write_set_up(tree)
        spelled = ours | {name: tree.tags[name] for name in self.spelled_tags if name in tree.tags}
        with suppress(InputError):
            if spelled != ours and self.read_set_up(spelled, {}) == self.read_set_up(ours, {}):
                return spelled
        return ours


def without_comments(text: str) -> str:
    return re.sub(r"\{[^}]*\}?|;.*", " ", text)
