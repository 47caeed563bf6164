"""The engines that a worker keeps running from one game to the next."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import get_ident

from plyworks.adapters.records import Record
from plyworks.arena.match.clock import Clocks
from plyworks.arena.match.identity import Identity, identify
from plyworks.arena.match.settings import LETTERS, Settings
from plyworks.engines.core.errors import OptionError
from plyworks.launch import connect, engine_command
from plyworks.protocol.client import GREETINGS, Client, EngineError
from plyworks.protocol.greeting import WrongProtocol


class EngineSlot:
    def __init__(self, settings: Settings, index: int) -> None:
        self.settings = settings
        self.entrant = settings.entrants[index]
        self.flag = "--protocol" + (f"-{LETTERS[index]}" if len(settings.entrants) > 1 else "")
        self.engine: Client | None = None
        self.name = ""  # the engine's own
        self.identity: Identity = {}  # at its last start
        self.start()  # an engine that never ran here is the user's mistake, not a lost game

    def start(self) -> Client:
        entrant, settings = self.entrant, self.settings
        command, options = list(entrant.command or engine_command(settings.game)), entrant.options
        if not entrant.command and entrant.dialect not in GREETINGS:  # these have no word for Style
            command, options = command + [f"--option={name}={text}" for name, text in options.items()], {}
        adapter = Record(settings.game, options=settings.rules).adapter()
        try:
            self.engine = connect(adapter, command, entrant.dialect, options, settings.patience)
            self.name = self.engine.name
            self.engine.check(Clocks([entrant.control] * 2).limits(0))
        except WrongProtocol as error:
            advice = f"give {self.flag} {error.spoken}"
            raise OptionError(f"{entrant.name}: {error}, not {entrant.dialect}: {advice}") from None
        except (EngineError, OptionError) as error:
            self.kill()
            raise type(error)(f"{entrant.name}: {error}") from None
        finally:  # a restart that fails because the files changed is no forfeit of the old engine
            self.identity = identify(self.settings.game, entrant, self.name)
        return self.engine

    def new_game(self, seed: int, options: Mapping[str, int] | None = None) -> Client:
        """The engine, started again if it failed in the last game or has died since."""
        if self.engine is not None:
            try:
                return self._reset(self.engine, seed, options)
            except EngineError:
                self.kill()
        return self._reset(self.start(), seed, options)

    def kill(self) -> None:
        engine, self.engine = self.engine, None
        if engine is not None:
            engine.kill()

    def close(self) -> None:
        engine, self.engine = self.engine, None
        if engine is not None:
            engine.close(grace=0.3)

    def _reset(self, engine: Client, seed: int, options: Mapping[str, int] | None) -> Client:
        entrant, wanted = self.entrant, dict(options or {})
        takes_seed = not entrant.command and entrant.dialect in GREETINGS
        if takes_seed and "seed" not in map(str.lower, entrant.options):
            wanted["Seed"] = seed
        if wanted:
            engine.configure(wanted)
        engine.new_game()
        return engine


_tables: dict[int, tuple[str, list[EngineSlot]]] = {}  # by thread, since a Dask worker has several
_released: set[str] = set()


@contextmanager
def table(run: str, settings: Settings) -> Iterator[list[EngineSlot]]:
    """This thread's seats for all entrants, for one game. `run` tells one run of a match from any other."""
    if run in _released:
        raise EngineError("the match is over")
    owner, seats = _tables.get(get_ident(), (run, []))
    if owner != run:
        for seat in seats:
            seat.close()
        seats = []
    _tables[get_ident()] = run, seats
    try:
        for index in range(len(seats), len(settings.entrants)):
            seats.append(EngineSlot(settings, index))
        yield seats
    finally:
        if run in _released:  # meanwhile, and this game may have started an engine since
            release(run)


def release(run: str) -> None:
    """Ends the run's engines in this process."""
    _released.add(run)
    for owner, seats in list(_tables.values()):
        if owner == run:
            for seat in seats:
                seat.close()
