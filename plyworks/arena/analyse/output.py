"""The annotated file. It always holds every game: those that are not done yet stand as they were."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Tree
from plyworks.adapters.records.files import replace_text
from plyworks.arena.analyse.summary import Summary
from plyworks.engines.core.errors import InputError, RecordError

TAG = "PlyworksAnalysis"  # says of a game that it is done, and at what limit
REST = 50  # a save waits this many times as long as the last one took, so saving is 2% of a run of any size


class Output:
    def __init__(self, path: Path, games: Collection, seconds: float) -> None:
        """Goes on from an earlier run's file. Raises InputError if the path holds anything else."""
        self.path, self.games = path, games
        self.left = set(range(len(games)))
        self.summary = Summary()
        self._limit = f"{seconds:g} s a position"
        self._texts: dict[int, str] = {}  # of the games that differ from the input
        self._due = 0.0
        data = path.read_bytes() if path.is_file() else b""
        with suppress(RecordError):
            earlier = Collection(data, games.game) if data else games
            if len(earlier) == len(games) and all(
                self._resume(earlier, place) for place in sorted(self.left)
            ):
                return
        raise InputError(f"{path} holds something else: delete it, or give another --out")

    def add(self, place: int, tree: Tree) -> None:
        tree.tags[TAG] = self._limit
        self._texts[place] = records.write([tree])
        self._count(place, tree)
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        start = monotonic()
        replace_text(self.path, self.games.replaced(self._texts))
        self._due = monotonic() + REST * (monotonic() - start)

    def _count(self, place: int, tree: Tree) -> None:
        self.left.remove(place)
        self.summary.add(tree)

    def _resume(self, earlier: Collection, place: int) -> bool:
        """Takes over what an earlier run made of a game. Says whether it is that game at all."""
        text = earlier.source(place)
        same = text.strip() == self.games.source(place).strip()
        if same and TAG not in text:
            return True
        try:
            tree, source = earlier[place], self.games[place]
        except RecordError:
            return same
        if TAG in tree.tags and _covers(tree, source):
            self._texts[place] = text
            if tree.tags[TAG] == self._limit:
                self._count(place, tree)
        return tree == source or (TAG in tree.tags and tree.line() == source.line())


def _covers(annotated: Tree, source: Tree) -> bool:
    """Whether it has all that the source has, which may have been edited since."""
    pairs = [(annotated.root, source.root)]
    for ours, node in pairs:
        if len(ours.variations) < len(node.variations):
            return False
        pairs += zip(ours.variations, node.variations, strict=False)
    tags = {name: value for name, value in source.tags.items() if name != TAG}
    return (
        (annotated.players, annotated.result) == (source.players, source.result)
        and tags.items() <= annotated.tags.items()
        and all(
            (ours.move, ours.starting_comment, ours.properties)
            == (node.move, node.starting_comment, node.properties)
            and node.comment in ours.comment
            and set(node.nags) <= set(ours.nags)
            for ours, node in pairs
        )
    )
