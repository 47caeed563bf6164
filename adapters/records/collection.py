"""The games of one file, each found and read only when it is asked for."""

import sys
from collections.abc import Iterator, Mapping
from itertools import count, islice, takewhile

from plyworks.adapters import registry
from plyworks.adapters.records.files import decode, tidy
from plyworks.adapters.records.format import HEAD, GameError, format_of, identify, readers
from plyworks.adapters.records.tree import Tree
from plyworks.engines.core.errors import InputError, RecordError


class Collection:
    """`usual` is the game, and `rules` are its options, where the file does not say."""

    def __init__(
        self,
        data: bytes | str,
        game: str | None = None,
        usual: str = registry.GAMES[0],
        rules: Mapping[str, str] | None = None,
    ) -> None:
        self.text = decode(data) if isinstance(data, bytes) else tidy(data)
        self.game = game or identify(self.text, usual)
        self.rules = dict(rules or {})
        self.reader = max(readers(self.game), key=lambda reader: reader.recognise(self.text[:HEAD]))
        self._unseen = self.reader.split(self.text)
        self._spans: list[tuple[int, int]] = []
        self._counted = (0, 1)  # a place in the text, and its line

    def count(self, most: int) -> int:
        """The number of games, but no more than `most`: the rest are not looked at."""
        self._spans += islice(self._unseen, max(0, most - len(self._spans)))
        return min(most, len(self._spans))

    def has(self, index: int) -> bool:
        return 0 <= index < sys.maxsize and self.count(index + 1) > index

    def __len__(self) -> int:
        return self.count(sys.maxsize)

    def __bool__(self) -> bool:
        return self.has(0)

    def source(self, index: int) -> str:
        """A game's text."""
        if not self.has(index):
            raise RecordError(f"there is no game {index + 1}: it holds {len(self)}")
        return self.text[slice(*self._spans[index])]

    def __getitem__(self, index: int) -> Tree:
        source = self.source(index)
        try:
            return self.reader.read(source, self.rules)
        except InputError as error:
            fault = error if isinstance(error, GameError) else GameError(error)
            place = fault.place and f", {fault.place}"
            raise RecordError(f"game {index + 1} (line {self._line(index)}){place}: {fault}") from None

    def __iter__(self) -> Iterator[Tree | RecordError]:
        """Each game, or the error that names its fault: one bad game does not hide the rest."""
        for index in takewhile(self.has, count()):
            try:
                yield self[index]
            except RecordError as error:
                yield error

    def replaced(self, trees: Mapping[int, Tree | str]) -> str:
        """The file with these games, as trees or written, replaced or added. The rest stands as it was."""
        writer = format_of(self.game)
        if self.reader is not writer:
            return self._converted(trees)
        pieces: list[str] = []
        done = 0
        for index, tree in sorted(trees.items()):
            start, end = self._spans[index] if self.has(index) else (len(self.text), len(self.text))
            before = writer.copy(self.text[done:start])
            gap = 0 if before.endswith("\n\n") or not (before or pieces) else 2 - before.endswith("\n")
            after = "" if self.text.startswith("\n", end) else "\n"
            pieces += [before, "\n" * gap, self._written(tree).rstrip(), after]  # a blank line parts games
            done = end
        return "".join([*pieces, writer.copy(self.text[done:])])

    def _written(self, game: Tree | str) -> str:
        return game if isinstance(game, str) else format_of(self.game).write(game)

    def _converted(self, trees: Mapping[int, Tree | str]) -> str:
        indices = sorted({*range(len(self)), *trees})
        return "".join(self._written(trees.get(index) or self[index]) for index in indices)

    def _line(self, index: int) -> int:
        start = self._spans[index][0]
        place, line = self._counted if self._counted[0] <= start else (0, 1)
        self._counted = (start, line + self.text.count("\n", place, start))
        return self._counted[1]
