"""The Player interface: anything that chooses a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.result import Result

MAX_SKILL = 20


@dataclass(frozen=True)
class Settings:
    """The options that every game has."""

    hash_mb: int = 16
    threads: int = 1
    multipv: int = 1
    skill: float = MAX_SKILL  # below the top, a style does without its tables, book of proofs and solver
    seed: int = 0  # 0 gives different choices on each run
    parameters: tuple[tuple[str, int], ...] = ()  # in place of the style's own SearchParameters


@dataclass(frozen=True)
class Limits:
    """What ends a search, besides its Clock."""

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None  # prove or refute a win within this many plies
    moves: tuple[int, ...] = ()  # choose among these legal moves; empty for all
    is_done: Callable[[], bool] = lambda: False  # alpha-beta asks after each depth's reports

    @property
    def most_nodes(self) -> int:
        """`nodes` as a number that fits a u64."""
        return 2**63 if self.nodes is None else min(max(self.nodes, 0), 2**63)


@dataclass(frozen=True)
class Report:
    """Progress of a search. Scores are for the side to move."""

    pv: tuple[int, ...]
    score: int = 0  # 100 is about a pawn
    mate: int | None = None  # plies to a proved win, or if negative to a proved loss
    bound: Literal["lower", "upper"] | None = None
    depth: int = 1
    seldepth: int = 0
    nodes: int = 0
    line: int = 1  # the MultiPV rank
    hashfull: int | None = None  # per mille
    tbhits: int = 0
    reason: str = ""
    scored: bool = True  # False where the move was chosen without a score, so that `score` means nothing
    is_draw: bool = False  # whether the line is proved to draw
    error: str = ""  # a fault that the search goes on without; such a report holds nothing else


Reporter = Callable[[Report], None]


class Player(ABC):
    def __init__(self) -> None:
        self.settings = Settings()
        self.random = Random()

    def configure(self, settings: Settings) -> None:
        """Raises OptionError, and changes nothing, if the settings cannot be had."""
        if settings.seed != self.settings.seed:
            self.random.seed(settings.seed or None)
        self.settings = settings

    def prepare(self) -> None:  # noqa: B027
        """Does slow set-up now, off the clock. `choose` works without it."""

    def new_game(self) -> None:
        """Forgets earlier searches."""
        self.random.seed(self.settings.seed or None)

    @abstractmethod
    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        """Picks a move in a game that has one, and leaves the game as it was.

        It reports at least once, even on a stopped clock, and the last report of line 1 starts with
        the move. It may return early: the caller holds the move back in an infinite or ponder search.
        """


def random_opening(game: Game, plies: int, random: Random) -> bool:
    """Plays random moves of those that a search would try, and says whether the game goes on after them."""
    for _ in range(plies):
        if game.result() is not Result.NONE:
            break
        game.play(random.choice(game.root_moves()))
    return game.result() is Result.NONE


class RandomPlayer(Player):
    """The style `random`."""

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        move = self.random.choice(limits.moves or game.moves())
        report(Report((move,), nodes=1, reason="The move is chosen at random.", scored=False))
        return move
