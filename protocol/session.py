"""An engine's state, and what each request means, whatever the protocol."""

from collections.abc import Callable, Mapping
from typing import Any

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError, PositionError
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import TUNABLE
from plyworks.engines.core.perft import divide
from plyworks.engines.core.player import Limits, Player, Report, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import Handicapped
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.inbox import Inbox
from plyworks.protocol.option import Option, Value, common_options, parameter_options
from plyworks.protocol.replay import Replayer
from plyworks.protocol.search import Choice, Request, Search

Progress = Callable[[Report, float], None]  # takes a report and the seconds so far, on any thread

SETTINGS = ("Hash", "Threads", "MultiPV", "Skill Level", "Seed")  # in the order of Settings' fields


class Session:
    """Every method runs on one thread, and blocks. Other threads reach a search through `inbox`.

    A method that raises an InputError has changed nothing. Callers may `play` and `undo` on `game`.
    """

    def __init__(self, adapter: Adapter[Any]) -> None:
        self.adapter = adapter
        self.inbox = Inbox()
        common = common_options(tuple(adapter.styles()))
        self.options = (*common, *adapter.options)
        self.astray = False  # the host's last position was refused, so `game` is not the one that it has
        self._values: dict[str, Value] = {option.name: option.default for option in common}
        self._replayer = Replayer(adapter)
        self._game: Game | None = None  # the game and the player are made when first needed
        self._player: Player | None = None

    # Options

    def option(self, name: str) -> Option:
        wanted = name.lower().split()
        hidden = parameter_options(self.adapter.parameters) if "_" in name else ()
        for option in (*self.options, *hidden):
            if option.name.lower().split() == wanted:
                return option
        raise OptionError(f"no option is named '{name}'")

    def value(self, name: str) -> Value:
        return self._values[name] if name in self._values else self.adapter.values[name]

    def set_option(self, name: str, text: str) -> None:
        option = self.option(name)
        value = option.parse(text)
        if option.name in self._values or option.name in TUNABLE:
            self._set_common_option(option.name, value)
            return
        is_new = value != self.value(option.name)
        self.adapter.set_option(option.name, value)
        self._replayer = Replayer(self.adapter)  # the same text may now mean another game
        if option.changes_rules and is_new:
            self.new_game()

    def _set_common_option(self, name: str, value: Value) -> None:
        values = self._values | {name: value}
        if name == "Clear Hash":
            self._forget()
        elif name == "Style" and value != self._values[name]:
            self._player = self._make_player(values)
        elif name in SETTINGS or name in TUNABLE:
            self.player.configure(_settings(values))
        self._values = values

    # The player

    @property
    def player(self) -> Player:
        if self._player is None:
            self._player = self._make_player(self._values)
        return self._player

    def _make_player(self, values: Mapping[str, Value]) -> Player:
        player = Handicapped(self.adapter.styles()[str(values["Style"])], self.adapter.handicap)
        player.configure(_settings(values))
        return player

    def _forget(self) -> None:
        if self._player is not None:
            self._player.new_game()

    def prepare(self) -> None:
        """Does slow set-up now, off the clock."""
        self.player.prepare()
        self._game = self.game

    # The position

    @property
    def game(self) -> Game:
        if self._game is None:
            self._game = self.adapter.start()
        return self._game

    def set_game(self, game: Game) -> None:
        self._game = game
        self.astray = False

    def new_game(self) -> None:
        """Returns to the start position, and forgets earlier searches."""
        self._game = None
        self.astray = False
        self._forget()

    def set_position(self, position: str | None, moves: list[str]) -> None:
        """None is the start position. After an error there is no search until a good position comes."""
        self.astray = True
        self.set_game(self._replayer.replay(position, moves))

    def _trusted_game(self) -> Game:
        if self.astray:
            raise PositionError("the last position was refused")
        return self.game

    # Searches

    def time_limits(self, request: Request) -> tuple[float, float]:
        """The soft and hard limits, under `Move Time` and `Move Overhead`."""
        default, overhead = (int(self._values[name]) / 1000 for name in ("Move Time", "Move Overhead"))
        return request.time_limits(default, overhead)

    def search(self, request: Request, progress: Progress | None = None) -> Choice:
        """Chooses a move, and does not play it. The clock starts now."""
        clock = Clock(*self.time_limits(request), request.ponder, request.is_game_clock)
        game = self._trusted_game()
        search = Search(clock, request.infinite)
        with self.inbox.running(search):
            is_over = not game.moves() or not (request.past_draws or game.result() is Result.NONE)
            choice = Choice(None) if is_over else self._choose(game, request.limits, clock, progress)
            search.wait()
        return choice

    def _choose(self, game: Game, limits: Limits, clock: Clock, progress: Progress | None) -> Choice:
        best_line: tuple[int, ...] = ()

        def on_report(report: Report) -> None:
            nonlocal best_line
            if report.line == 1:
                best_line = report.pv
            if progress:
                progress(report, clock.elapsed())

        move = self.player.choose(game, limits, clock, on_report)
        return Choice(move, best_line[1] if len(best_line) > 1 and best_line[0] == move else None)

    def perft(self, depth: int, on_move: Callable[[int, int], None]) -> bool:
        """Gives each move with its count. Returns False if it was stopped."""
        clock = Clock()
        with self.inbox.running(Search(clock)):
            for move, total in divide(self._trusted_game(), depth, clock):
                on_move(move, total)
        return not clock.stopped

    def bench(self, depth: int | None, on_position: Callable[[str, int], None]) -> tuple[float, bool]:
        """Searches fixed positions with default options, and gives each with its nodes.

        Returns the seconds spent searching, and False if it was stopped.
        """
        adapter = type(self.adapter)()
        player = adapter.styles()["best"]()
        player.configure(Settings(seed=1))
        limits = Limits(depth=depth or adapter.bench_depth)
        clock = Clock()
        seconds = 0.0
        with self.inbox.running(Search(clock)):
            player.prepare()
            for position in adapter.bench_positions:
                if clock.stopped:
                    break
                game = adapter.parse_position(position)
                reports: list[Report] = []
                started = clock.elapsed()
                player.choose(game, limits, clock, reports.append)
                seconds += clock.elapsed() - started
                on_position(position, reports[-1].nodes)
        return seconds, not clock.stopped


def _settings(values: Mapping[str, Value]) -> Settings:
    hash_mb, threads, multipv, skill, seed = (int(values[name]) for name in SETTINGS)
    parameters = tuple((name, int(value)) for name, value in values.items() if name in TUNABLE)
    return Settings(hash_mb, threads, multipv, skill, seed, parameters)
