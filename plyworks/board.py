"""Any of the games, played in its notation."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from plyworks.adapters.records import Node, Record, Tree
from plyworks.adapters.records.record import legal_move, shorten
from plyworks.engines.core.errors import (
    IllegalMoveError,
    MoveError,
    PositionError,
    RecordError,
    UnreadableMoveError,
)
from plyworks.engines.core.game import Game
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Cell, Point
from plyworks.rules import LONGEST_TEXT, Setting, merged, quoted, rules_of

LONGEST_MOVE = 100  # characters
PICKLE_VERSION = 1
OWN_FIELDS = ("_rules", "_adapter", "_game", "_start")  # a subclass may add others


class Outcome(NamedTuple):
    result: Result
    winner: int | None  # 0 for the side that moves first from the start position
    reason: str  # "checkmate"


class Board:
    """A position with the moves that led to it. A call that raises an InputError has changed nothing."""

    def __init__(
        self,
        game: str = "chess",
        position: str | None = None,
        options: Mapping[str, Setting] | None = None,
        **more: Setting,
    ) -> None:
        """The options are the game's rules: `Board("gomoku", rule="renju", board_size=19)`."""
        rules = rules_of(game, merged(options, more))
        if position is not None:
            if not isinstance(position, str) or len(position) > LONGEST_TEXT:
                raise PositionError(f"a position is up to {LONGEST_TEXT} characters, not {quoted(position)}")
            position, needed = rules.adapter.named_start(position)
            rules = rules_of(game, rules.options | needed) if needed else rules
        self._rules, self._adapter = rules, rules.adapter
        self._game: Game = (
            rules.start.origin() if position is None else self._adapter.parse_position(position)
        )
        self._start = None if position is None else self.position()

    @classmethod
    def from_tree(cls, tree: Tree, node: Node | None = None) -> Self:
        """The board at a node of a stored game, or at the end of its main line."""
        if not isinstance(tree, Tree) or not isinstance(node, Node | None):
            raise RecordError("from_tree takes a Tree, and one of its nodes")
        return cls.from_record(tree.line(node))

    @classmethod
    def from_record(cls, record: Record) -> Self:
        board = cls(record.game, record.position, record.options)
        for number, move in enumerate(record.moves, 1):
            try:
                board.push(move, strict=True)
            except MoveError as error:
                raise RecordError(f"ply {number} ({shorten(str(move))}): {error}") from None
        return board

    def record(self) -> Record:
        """The game, its rule options, the set-up position and the moves."""
        return Record(self.game, self.move_stack, self._start, self.options)

    def tree(self) -> Tree:
        """The game so far, to be given names and comments and then written."""
        tree = Tree.of(self.record())
        tree.result = self.result()
        return tree

    # The position

    @property
    def game(self) -> str:
        return self._adapter.name

    @property
    def options(self) -> dict[str, str]:
        return self._rules.options.copy()

    @property
    def sides(self) -> tuple[str, str]:
        """The names of sides 0 and 1."""
        return self._adapter.sides

    @property
    def turn(self) -> int:
        return self._game.turn

    @property
    def key(self) -> int:
        """A 64-bit hash of the position without its move counters."""
        return self._game.key

    def position(self) -> str:
        """In the game's notation: a FEN in chess."""
        return self._adapter.format_position(self._game)

    def cells(self) -> list[list[Cell]]:
        """In rows from the top."""
        return self._adapter.cells(self._game)

    def rules(self) -> str:
        """The goal and the moves, for a newcomer."""
        return "\n\n".join(self._adapter.rules())

    # Moves

    @property
    def legal_moves(self) -> list[str]:
        """A draw by repetition, move count or lack of material leaves moves: ask `is_game_over`."""
        return self._rules.legal_names(self._game)

    @property
    def move_stack(self) -> list[str]:
        return list(map(self._adapter.format_move, self._game.history))

    def push(self, move: str, *, strict: bool = False) -> None:
        """Plays a move, typed in any way that fits only one; if `strict`, only as an engine may write it."""
        try:
            self._game.play(self._rules.codes[move])
            return
        except (KeyError, TypeError, IllegalMoveError):
            pass
        code = self._read(move, strict)
        self._game.play(code)
        self._rules.name(code)  # the next time is quick

    def pop(self) -> str:
        """Takes the last move back, and returns it."""
        return self._adapter.format_move(self._game.undo())

    def parse_move(self, text: str, *, strict: bool = False) -> str:
        """The entry of `legal_moves` that the text names."""
        return self._adapter.format_move(self._read(text, strict))

    def label(self, move: str) -> str:
        """A legal move as people write it: SAN in chess."""
        return self._adapter.label(self._game, self._read(move))

    def example_move(self) -> str:
        """A legal move that shows how to type one; "" once the game is over."""
        return self._adapter.example_move(self._game)

    def loses_at_once(self, move: str) -> str:
        """Why a legal move loses on the spot; "" if it does not."""
        return self._adapter.loses_at_once(self._game, self._read(move))

    def _read(self, text: str, strict: bool = False) -> int:
        if not isinstance(text, str) or len(text) > LONGEST_MOVE:
            raise UnreadableMoveError(f"a move is a short string, not {quoted(text)}")
        if (code := self._rules.codes.get(text)) and self._game.allows(code):
            return code
        if text in (names := self.legal_moves):
            return self._game.moves()[names.index(text)]
        if not names:
            raise IllegalMoveError("the game is over")
        return (
            legal_move(self._adapter, self._game, text)
            if strict
            else self._adapter.read_move(self._game, text)
        )

    # The end

    def is_game_over(self) -> bool:
        return self._game.is_over()

    def result(self) -> Result:
        return self._game.result()

    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        if (result := self.result()) is Result.NONE:
            return None
        winner = None if result is Result.DRAW else int(result is Result.P2_WIN)
        return Outcome(result, winner, self._adapter.ending(self._game))

    def status(self) -> str:
        """Such as "White to move", or "Black wins: checkmate"."""
        return self._adapter.summary(self._game)

    def winning_cells(self) -> list[Point]:
        """The fives that ended a game of gomoku or Pentago Swap."""
        return self._adapter.winning_cells(self._game)

    def can_win(self, side: int) -> bool:
        """Whether a side wins, rather than draws, if the other runs out of time."""
        return self._adapter.can_win(self._game, side)

    # As a Python value

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """The same game, rules and `position`, however it was reached."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.key == other.key and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        """A position has its own size, whatever the options say."""
        rules = {name: text for name, text in self.options.items() if name not in self._adapter.size_options}
        return self.game, rules, self.position()

    def __hash__(self) -> int:
        """It changes with each move: put a `copy` in a set."""
        return hash(self._game.key)

    def __getstate__(self) -> tuple[object, ...]:
        added = {name: value for name, value in vars(self).items() if name not in OWN_FIELDS}
        return PICKLE_VERSION, self.game, self.move_stack, self._start, self.options, added

    def __setstate__(
        self, state: tuple[int, str, list[str], str | None, dict[str, str], dict[str, object]]
    ) -> None:
        if state[0] != PICKLE_VERSION:
            raise RecordError("this board was pickled by a later release")
        vars(self).update(vars(Board.from_record(Record(*state[1:5]))) | state[5])

    def __str__(self) -> str:
        return self._adapter.draw(self._game)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"{type(self).__name__}({self.game!r}, {self.position()!r}{options})"
