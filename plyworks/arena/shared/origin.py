"""The file that a game came from, so that saving the game keeps the file's others."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Tree
from plyworks.adapters.records.files import replace_text
from plyworks.adapters.records.format import readers
from plyworks.engines.core.errors import InputError, RecordError


@dataclass(frozen=True)
class Origin:
    games: Collection
    index: int


def save(path: Path, tree: Tree, origin: Origin | None) -> Origin:
    """Writes a game among those that it was loaded with. Of a file of several, no other game is lost."""
    check_suffix(path, tree.game)
    place = _place_in(path, tree.game, origin) or origin or Origin(Collection("", tree.game), 0)
    text = place.games.replaced({place.index: tree})
    replace_text(path, text)
    return Origin(Collection(text, tree.game), place.index)


def check_suffix(path: Path, game: str) -> None:
    usual = records.suffix(game)
    if path.suffix.lower() in {reader.suffix for reader in readers(game)} - {usual}:
        raise InputError(f"{path.suffix} files are only read: save it as {usual}")


def _place_in(path: Path, game: str, origin: Origin | None) -> Origin | None:
    """Where the game goes in the file as it is now: over its earlier self, or after several others."""
    games = None
    with suppress(RecordError):  # it is not text
        games = Collection(path.read_bytes(), game) if path.is_file() else None
    if games is None or not games.has(1):
        return None
    if origin and games.has(origin.index) and games.source(origin.index) == origin.games.source(origin.index):
        return Origin(games, origin.index)
    return Origin(games, len(games))
