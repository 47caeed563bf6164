"""The Adapter interface: all that a protocol, or the arena, knows about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from plyworks.engines.core.errors import IllegalMoveError, PositionError
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Player, Report
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import Handicap, SkillScale
from plyworks.protocol.option import Option, Value

G = TypeVar("G", bound=Game)


class Point(NamedTuple):
    """A cell, counted from 0 at the bottom left."""

    column: int
    row: int


class Cell(NamedTuple):
    owner: int | None = None  # 0 for p1, 1 for p2
    label: str = ""  # what stands there, where owners have several kinds: "K"
    present: bool = True  # False for a cell that is out of play


class Adapter(ABC, Generic[G]):
    """Turns text into positions and moves, and back. Bad text raises an InputError that names the cause."""

    name: ClassVar[str]  # as users type it: "pentago"
    title: ClassVar[str]  # "Pentago Swap"
    sides: ClassVar[tuple[str, str]]  # the names of p1 and p2
    options: ClassVar[tuple[Option, ...]] = ()  # besides those of every engine
    size_options: ClassVar[tuple[str, ...]] = ()  # the options that a host's board size sets
    opening_plies: ClassVar[int] = 4  # of the openings that a match generates
    dialect: ClassVar[Literal["uci", "ugi"]] = "ugi"  # what the game's engines usually speak
    parameters: ClassVar[SearchParameters | None] = None  # of `best`, if that is the shared alpha-beta
    skill: ClassVar[SkillScale] = SkillScale()
    score_scale: ClassVar[int] = 400  # the score that means 73% of the points
    pieces: ClassVar[tuple[Cell, ...] | None] = None  # to set a position up with; None without `position_of`
    bench_positions: ClassVar[tuple[str, ...]]
    bench_depth: ClassVar[int]

    def __init__(self) -> None:
        self.values: dict[str, Value] = {option.name: option.default for option in self.options}

    def set_option(self, name: str, value: Value) -> None:
        """Takes a parsed value for one of `options`. An override may raise OptionError and change nothing."""
        self.values[name] = value

    @abstractmethod
    def styles(self) -> Mapping[str, Callable[[], Player]]:
        """What makes each style's player: `best` first, `random` last."""

    @abstractmethod
    def start(self) -> G:
        """A new game under the current options."""

    @abstractmethod
    def parse_position(self, text: str) -> G: ...

    @abstractmethod
    def format_position(self, game: G) -> str: ...

    @abstractmethod
    def parse_move(self, game: G, text: str) -> int:
        """The legal move that the text names; else an unreadable, illegal or ambiguous MoveError."""

    @abstractmethod
    def format_move(self, move: int) -> str: ...

    @abstractmethod
    def cells(self, game: G) -> list[list[Cell]]:
        """The board, in rows from the top."""

    @abstractmethod
    def draw(self, game: G) -> str:
        """The board as lines of ASCII text, with its coordinates."""

    @abstractmethod
    def clicks(self, move: int) -> tuple[Point, ...]:
        """The cells that a person clicks to make the move."""

    def next_clicks(self, game: G, made: Sequence[Point]) -> dict[Point, int | None]:
        """Each click that may follow those made so far, with the move that it completes, if it does."""
        count, start = len(made), tuple(made)
        paths = ((self.clicks(move), move) for move in game.moves())
        return {
            path[count]: move if len(path) == count + 1 else None
            for path, move in paths
            if len(path) > count and path[:count] == start
        }

    def set_up(self, game: G, turn: int, stones: Mapping[Point, int]) -> G:
        """A new game from this position, with that side to move and these stones added for their owners.

        Only a game whose stones can be placed in any order allows it.
        """
        raise IllegalMoveError("the sides must take turns")

    def handicap(self, level: float) -> Handicap | None:
        """What a Skill Level means under the current options; None for full strength."""
        return self.skill.handicap(level)

    def position_of(self, cells: Sequence[Sequence[Cell]], turn: int) -> str:
        """The text of a board that a person has set up. `parse_position` says whether it can be played."""
        raise PositionError(f"a position of {self.title} can only be typed")

    def static_score(self, game: G, style: str) -> int:
        """The evaluation for the side to move, under the current options."""
        return game.static_score()

    def win_draw_loss(self, game: G, report: Report) -> tuple[int, int, int] | None:
        """The mover's chances per mille, if they are to be shown."""
        return None

    def status(self, game: G, sides: tuple[str, str] | None = None) -> str:
        """Who is to move, or how the game ended. `sides` replaces the game's names for them."""
        result, sides = game.result(), sides or self.sides
        if result is Result.NONE:
            return f"{sides[game.turn]} to move"
        return "Draw" if result is Result.DRAW else f"{sides[result is Result.P2_WIN]} wins"
