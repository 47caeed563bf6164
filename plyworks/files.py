"""Games as text and files, each in its own format."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from plyworks.adapters import records
from plyworks.adapters.records import Node, Tree
from plyworks.board import Board
from plyworks.engines.core.errors import RecordError
from plyworks.rules import known_game, quoted

Games = Board | Tree | Iterable[Board | Tree]


def parse_games(text: str | bytes, game: str | None = None) -> list[Tree]:
    """Every game in the text. Without `game`, the text says which it is about."""
    if not isinstance(text, str | bytes):
        raise RecordError(f"a record is text, not {quoted(text)}")
    return records.read(text, None if game is None else known_game(game))


def read_games(path: str | PathLike[str], game: str | None = None) -> list[Tree]:
    return records.load(Path(path), None if game is None else known_game(game))


def format_games(games: Games) -> str:
    return records.write(_checked(games))


def write_games(path: str | PathLike[str], games: Games) -> None:
    """Replaces the file, or raises an error and leaves it as it was."""
    records.save(Path(path), _checked(games))


def _checked(games: Games) -> list[Tree]:
    """Trees that can be read back: a caller may have put anything in them."""
    trees = []
    for game in games if isinstance(games, Iterable) else [games]:
        if not isinstance(game, Board | Tree):
            raise RecordError(f"a game is a Board or a Tree, not {quoted(game)}")
        trees.append(game.tree() if isinstance(game, Board) else _playable(game))
    if len({tree.game for tree in trees}) > 1:
        raise RecordError("one file holds one kind of game")
    return trees


def _playable(tree: Tree) -> Tree:
    board = Board.from_tree(tree, tree.root)
    path: list[Node | None] = [tree.root]
    for node in list(tree.root.walk())[1:]:
        while path[-1] is not node.parent:
            path.pop()
            board.pop()
        if node.move not in board.legal_moves:
            raise RecordError(
                f"ply {len(path)} ({quoted(node.move)}): not a legal move in the engine's notation"
            )
        board.push(node.move)
        path.append(node)
    return tree
