"""The Adapter interface: all that a protocol, or the arena, knows about a game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from plyworks.engines.core.errors import IllegalMoveError, MoveError, PositionError, UnreadableMoveError
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Player, Report
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import Handicap, SkillScale
from plyworks.protocol.guide import Guide
from plyworks.protocol.option import Option, Value

G = TypeVar("G", bound=Game)
SEPARATORS = r"[\s,:x\u2013-]*"  # between the parts of a typed move
GAME_OVER = "the game is over"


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
    guide: ClassVar[Guide] = Guide()
    move_part: ClassVar[str] = r"[a-z] ?[0-9]+"  # a pattern for the parts that `-` joins in a move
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

    # For people

    def rules(self) -> list[str]:
        """The guide's paragraphs, with what the chosen rules mean."""
        chosen = (f"{option.name}={option.format(self.values[option.name])}" for option in self.options)
        notes = [f"{name}: {self.guide.options[name]}" for name in chosen if name in self.guide.options]
        return list(filter(None, [self.guide.goal, self.guide.moves, *notes, self.guide.example]))

    def named_start(self, text: str) -> tuple[str, dict[str, str]]:
        """The position that a person's text stands for, and the rule options that it needs."""
        return text, {}

    def choose_start(self, text: str | None) -> str | None:
        """A new game's position, from what a person gave, if anything. Sets the rules that it needs."""
        if text is None:
            return None
        position, needed = self.named_start(text)
        for option in self.options:
            if option.name in needed:
                self.set_option(option.name, option.parse(needed[option.name]))
        return position

    def position_warning(self, text: str) -> str:
        """What `parse_position` drops from the text that other options would keep."""
        return ""

    def read_move(self, game: G, text: str) -> int:
        """As `parse_move`, for text that a person typed: in any case, with any separators or none."""
        try:
            return self.parse_move(game, text)
        except UnreadableMoveError:
            if not re.fullmatch(SEPARATORS, re.sub(self.move_part, "", text.lower())) or not text.strip():
                raise
        parts = re.findall(self.move_part, text.lower())
        return self.parse_move(game, "-".join(parts).replace(" ", "") or text)

    def label(self, game: G, move: int) -> str:
        """A legal move as people write it."""
        return self.format_move(move)

    def example_move(self, game: G) -> str:
        """A legal move to show how one is typed, and no advice; "" once the game is over."""
        if game.result() is not Result.NONE:
            return ""
        try:
            move = self.read_move(game, self.guide.first_move)
        except MoveError:
            move = game.moves()[len(game.moves()) // 2]
        safe = (each for each in (move, *game.moves()) if not self.loses_at_once(game, each))
        return self.label(game, next(safe, move))

    def ending(self, game: G) -> str:
        """Why a finished game ended: "checkmate"."""
        return ""

    def summary(self, game: G) -> str:
        """`status`, with the reason if the game is over."""
        reason = "" if game.result() is Result.NONE else self.ending(game)
        return self.status(game) + f": {reason}" * bool(reason)

    def winning_cells(self, game: G) -> list[Point]:
        """The lines that ended the game, where it is won by lines."""
        return []

    def can_win(self, game: G, side: int) -> bool:
        """Whether a side wins, rather than draws, if the other runs out of time."""
        return True

    def loses_at_once(self, game: G, move: int) -> str:
        """The game's `ending` if this legal move loses it on the spot; else ""."""
        loss = Result.P1_WIN if game.turn else Result.P2_WIN
        game.play(move)
        try:
            return (self.ending(game) or "by the rules") if game.result() is loss else ""
        finally:
            game.undo()

    def routes(self, game: G, clicks: Sequence[Point]) -> list[int]:
        """The legal moves that these clicks may stand for. Of several, a person is asked which."""
        if not clicks or game.result() is not Result.NONE:
            return []
        if moves := [move for move in game.moves() if self.clicks(move) == tuple(clicks)]:
            return moves
        move = self.next_clicks(game, clicks[:-1]).get(clicks[-1])
        return [] if move is None else [move]

    def refusal(self, game: G, clicks: Sequence[Point]) -> str:
        """Why these clicks neither make a move nor begin one; "" if they do."""
        if game.result() is not Result.NONE:
            return GAME_OVER
        rows = self.cells(game)
        if not all(0 <= column < len(rows[0]) and 0 <= row < len(rows) for column, row in clicks):
            return "that is off the board"
        for count, click in enumerate(clicks, 1):
            if click not in self.next_clicks(game, clicks[: count - 1]):
                return "" if self.routes(game, clicks) else self.objection(game, clicks[:count])
        return ""

    def objection(self, game: G, clicks: Sequence[Point]) -> str:
        """Why the last click is refused, where it is on the board and the others begin a move."""
        return "no move goes on with that click"
