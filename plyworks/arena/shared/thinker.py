"""An engine process that thinks for one seat."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Lock

from plyworks.adapters import records
from plyworks.adapters.records import Record
from plyworks.arena.launch import start_engine
from plyworks.arena.shared.seat import Seat
from plyworks.protocol import NO_SCORE
from plyworks.protocol.client import PATIENCE, EngineClient, EngineError, Go, Info
from plyworks.protocol.option import Value


@dataclass(frozen=True)
class Thought:
    """A search's progress, as it is shown."""

    depth: int | None
    nodes: int | None
    nps: int | None
    score: int | None  # for p1; 100 is about a pawn
    winner: int | None  # the side with a proved win
    plies: int  # to that win
    line: list[str]
    reason: str


def thought_of(info: Info, turn: int, line: list[str], reason: str) -> Thought:
    score = None if info.score is None else -info.score if turn else info.score
    winner = None if info.mate is None else turn if info.mate > 0 else 1 - turn
    return Thought(info.depth, info.nodes, info.nps, score, winner, abs(info.mate or 0), line, reason)


class Thinker:
    """Starts its engine when first asked, and again after a failure. `stop` may come from any thread."""

    def __init__(self) -> None:
        self._engine: EngineClient | None = None
        self._record = Record("")  # what the engine last searched
        self._options: dict[str, Value] = {}
        self._starting = Lock()  # so that a stop cannot overtake its search

    def think(
        self, record: Record, seat: Seat, report: Callable[[Thought], None], unwanted: Event | None = None
    ) -> str:
        """The seat's move. To cut the search short, set `unwanted`, then call `stop`."""
        adapter, game = record.replay()
        position = adapter.format_position(game)
        reason = ""

        def on_info(info: Info) -> None:
            nonlocal reason
            if info.string:
                reason = reason if info.string == NO_SCORE else info.string
            elif info.pv and info.multipv == 1:
                line = records.notation(Record(record.game, info.pv, position, record.options))
                report(thought_of(info, game.turn, line, reason))
                reason = ""

        try:
            engine = self._prepare(record, seat)
            with self._starting:
                moves = [adapter.format_move(move) for move in game.history]
                engine.go(record.position, moves, Go(movetime=seat.seconds))
                if unwanted and unwanted.is_set():
                    engine.stop()
            answer = engine.wait(on_info, seat.seconds + PATIENCE)
            if answer.move is None:
                raise EngineError(f"the engine gave no move: {answer.error or 'the game is over'}")
        except BaseException:
            self.close()
            raise
        return answer.move

    def stop(self) -> None:
        with self._starting:
            if engine := self._engine:
                engine.stop()

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()

    def _prepare(self, record: Record, seat: Seat) -> EngineClient:
        before = self._record
        if record.game != before.game:
            self.close()
        if self._engine is None:
            self._engine, self._options = start_engine(record.game), {}
            self._engine.send("debug on")
        options: dict[str, Value] = {**record.options, "Style": seat.style, "Skill Level": seat.level}
        options.update(seat.options)
        self._engine.configure(
            {key: value for key, value in options.items() if self._options.get(key) != value}
        )
        if record.position != before.position or record.moves[: len(before.moves)] != before.moves:
            self._engine.new_game()
        self._record, self._options = record, options
        return self._engine
