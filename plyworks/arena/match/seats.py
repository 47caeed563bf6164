"""The engines that a worker keeps running from one game to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

from plyworks.arena.launch import engine_command, environment
from plyworks.arena.match.identity import Identity, identify
from plyworks.arena.match.settings import Entrant, Settings
from plyworks.engines.core.errors import OptionError
from plyworks.protocol.client import EngineClient, EngineError


class EngineSlot:
    def __init__(self, settings: Settings, entrant: Entrant) -> None:
        self.settings = settings
        self.entrant = entrant
        self.engine: EngineClient | None = None
        self.name = ""  # the engine's own
        self.identity: Identity = {}  # at its last start
        self.start()  # an engine that never ran here is the user's mistake, not a lost game

    def start(self) -> EngineClient:
        entrant = self.entrant
        command = entrant.command or engine_command(self.settings.game)
        env = environment()
        try:
            self.engine = EngineClient(
                command, entrant.dialect, entrant.options, env=env, patience=self.settings.patience
            )
            self.name = self.engine.name
        except (EngineError, OptionError) as error:
            raise type(error)(f"{entrant.name}: {error}") from None
        finally:  # a restart that fails because the files changed is no forfeit of the old engine
            self.identity = identify(self.settings.game, entrant, self.name)
        return self.engine

    def new_game(self, seed: int) -> EngineClient:
        """The engine, started again if it failed in the last game or has died since."""
        if self.engine is not None:
            try:
                return self._reset(self.engine, seed)
            except EngineError:
                self.kill()
        return self._reset(self.start(), seed)

    def kill(self) -> None:
        engine, self.engine = self.engine, None
        if engine is not None:
            engine.kill()

    def close(self) -> None:
        engine, self.engine = self.engine, None
        if engine is not None:
            engine.close(grace=0.3)

    def _reset(self, engine: EngineClient, seed: int) -> EngineClient:
        if not self.entrant.command and "seed" not in map(str.lower, self.entrant.options):
            engine.configure({"Seed": seed})
        engine.new_game()
        return engine


_tables: dict[int, tuple[str, list[EngineSlot]]] = {}  # by thread, since a Dask worker has several
_released: set[str] = set()


@contextmanager
def table(run: str, settings: Settings) -> Iterator[list[EngineSlot]]:
    """This thread's seats for A and B, for one game. `run` tells one run of a match from any other."""
    if run in _released:
        raise EngineError("the match is over")
    owner, seats = _tables.get(get_ident(), (run, []))
    if owner != run:
        for seat in seats:
            seat.close()
        seats = []
    _tables[get_ident()] = run, seats
    try:
        for entrant in settings.entrants[len(seats) :]:
            seats.append(EngineSlot(settings, entrant))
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
