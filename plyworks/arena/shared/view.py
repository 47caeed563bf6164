"""A game as a person meets it, known only through its adapter."""

from dataclasses import dataclass

from plyworks.adapters.records import Node, Record, Tree
from plyworks.adapters.records.movetext import SCORES
from plyworks.board import Board
from plyworks.engines.core.errors import IllegalMoveError
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Cell, Point

Clicks = tuple[Point, ...]


@dataclass(frozen=True)
class View:
    """The position after some of a record's moves."""

    cells: list[list[Cell]]
    drawing: str
    position: str
    turn: int
    result: Result
    status: str  # with the reason, once the game is over
    winning: list[Point]  # the lines that ended it
    can_win: list[bool]  # for each side, if the other's time runs out
    example: str  # of a typed move
    legal: dict[str, Clicks]  # empty once the game is over
    losing: dict[str, str]  # the legal moves that lose at once, and why
    last: Clicks | None
    turns: list[int]  # who is to move after each number of the record's moves
    ending: Result  # after all of them


def perspective_of(record: Record, shown: int | None = None) -> View:
    """The view after `shown` moves, or after all."""
    adapter, game = record.replay()
    ending, turns, history = game.result(), [game.turn], game.history.copy()
    for _ in history:
        game.undo()
        turns.append(game.turn)
    for move in history[:shown]:
        game.play(move)
    moves = game.moves() if game.result() is Result.NONE else []
    return View(
        cells=adapter.cells(game),
        drawing=adapter.draw(game),
        position=adapter.format_position(game),
        turn=game.turn,
        result=game.result(),
        status=adapter.summary(game),
        winning=adapter.winning_cells(game),
        can_win=[adapter.can_win(game, side) for side in (0, 1)],
        example=adapter.example_move(game),
        legal={adapter.format_move(move): adapter.clicks(move) for move in moves},
        losing={
            adapter.format_move(move): why for move in moves if (why := adapter.loses_at_once(game, move))
        },
        last=adapter.clicks(game.history[-1]) if game.history else None,
        turns=turns[::-1],
        ending=ending,
    )


def new_record(game: str, options: dict[str, str], position: str | None) -> Record:
    """An empty record, its set-up checked and written as the adapter writes it. Only rules can be set."""
    return Board(game, position, options).record()


def play(tree: Tree, node: Node, text: str, player: str) -> Node:
    """The node after a move in any notation of the game. No line is ever lost.

    A loaded main line stays the main one. A move that was made since loading gives way to its replacement.
    """
    board = Board.from_tree(tree, node)
    if board.is_game_over():
        raise IllegalMoveError("the game is over")
    move = board.parse_move(text)
    if tree.result is not Result.NONE and node.parent and node is tree.root.end():
        node = _sequel(node.parent, node.move)
    child = node.variation(move)
    if child is None:
        child = node.add_variation(move)
        child.player = player
    elif child.player:
        child.player = player
    if child.player and node.variations[0].player:
        child.promote_to_main()
    return child


def _sequel(parent: Node, move: str) -> Node:
    """A variation that repeats a finished game's last move, so that what follows is not part of the game."""
    again = (node for node in parent.variations[1:] if node.move == move)
    return next(again, None) or parent.add_variation(move)


def title(tree: Tree) -> str:
    """One line that tells a stored game from its neighbours."""
    score = None if tree.result is Result.NONE else SCORES[tree.result]
    known = [tree.tags.get(name, "").strip("?.") for name in ("Event", "Date")]
    players = " - ".join(name or "?" for name in tree.players)
    return ", ".join(filter(None, [players, *known, score, f"{len(tree.moves)} plies"]))
