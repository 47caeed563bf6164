"""An engine process that thinks for one player, or analyses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from threading import Event, Lock

from plyworks.adapters import records
from plyworks.adapters.records import Record
from plyworks.arena.shared.seat import Seat
from plyworks.launch import start_engine
from plyworks.protocol import NO_SCORE
from plyworks.protocol.client import PATIENCE, EngineClient, EngineError, Go, Info
from plyworks.protocol.option import Value


@dataclass(frozen=True)
class Thought:
    """A search's progress, as it is shown."""

    depth: int | None
    nodes: int | None
    nps: int | None
    score: int | None  # for p1; 100 is about a pawn. None for a proved win, or where the style has no score
    winner: int | None  # the side with a proved win
    plies: int  # to that win
    line: list[str]  # as people write it
    reason: str
    rank: int  # among the lines of one search, from 1
    moves: list[str]  # the line, as the engine writes it


def thought_of(info: Info, turn: int, strings: list[str]) -> Thought:
    """`strings` came before the `info`. The line is left in the engine's notation."""
    score = None if info.score is None or NO_SCORE in strings else -info.score if turn else info.score
    winner = None if info.mate is None else turn if info.mate > 0 else 1 - turn
    reason = next((text for text in reversed(strings) if text != NO_SCORE), "")
    figures = (info.depth, info.nodes, info.nps, score, winner, abs(info.mate or 0))
    return Thought(*figures, info.pv, reason, info.multipv, info.pv)


def labeller(record: Record) -> Callable[[Thought], Thought]:
    """What writes the line of a thought about the record's last position as people do."""
    adapter, game = record.replay()
    start = Record(record.game, [], adapter.format_position(game), record.options)
    return lambda thought: replace(thought, line=records.notation(replace(start, moves=thought.moves)))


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
        """The seat's move."""
        options: dict[str, Value] = {"Style": seat.style, "Skill Level": seat.level, **dict(seat.options)}
        label = labeller(record)

        def report_best(thought: Thought) -> None:
            if thought.rank == 1:
                report(label(thought))

        return self.search(record, options, Go(movetime=seat.seconds), report_best, unwanted)

    def search(
        self,
        record: Record,
        options: Mapping[str, Value],
        limits: Go,
        report: Callable[[Thought], None],
        unwanted: Event | None = None,
    ) -> str:
        """The move. To cut the search short, or end one without limits, set `unwanted`, then `stop`."""
        adapter, game = record.replay()
        strings: list[str] = []

        def on_info(info: Info) -> None:
            if info.string:
                strings.append(info.string)
            elif info.pv:
                report(thought_of(info, game.turn, strings))
                strings.clear()

        try:
            engine = self._prepare(record, {**record.options, **options})
            with self._starting:
                moves = [adapter.format_move(move) for move in game.history]
                engine.go(record.position, moves, limits)
                if unwanted and unwanted.is_set():
                    engine.stop()
            answer = engine.wait(on_info, limits.movetime and limits.movetime + PATIENCE)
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

    def _prepare(self, record: Record, options: dict[str, Value]) -> EngineClient:
        """The engine remembers its searches while it goes up or down one line."""
        before = self._record
        if record.game != before.game:
            self.close()
        if self._engine is None:
            self._engine, self._options = start_engine(record.game), {}
            self._engine.send("debug on")
        if changed := {key: value for key, value in options.items() if self._options.get(key) != value}:
            self._engine.configure(changed)
        shared = min(len(record.moves), len(before.moves))
        if record.position != before.position or record.moves[:shared] != before.moves[:shared]:
            self._engine.new_game()
        self._record, self._options = record, options
        return self._engine
