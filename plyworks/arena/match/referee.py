"""Plays one game between two engines, and judges it. This is what a worker runs."""

from dataclasses import dataclass, field, replace
from random import Random
from time import perf_counter

from plyworks.adapters import records
from plyworks.adapters.records import Record, Tree
from plyworks.adapters.records.record import shorten
from plyworks.arena.match import identity, seats
from plyworks.arena.match.adjudicate import adjudicate, score_for_p1
from plyworks.arena.match.clock import Clocks
from plyworks.arena.match.identity import Identity
from plyworks.arena.match.settings import Settings
from plyworks.board import Board
from plyworks.engines.core.errors import MoveError
from plyworks.engines.core.result import Result
from plyworks.protocol.client import Answer, Client, EngineError, EngineTimeout

HANG_AFTER = 1.0  # seconds that a late engine gets to answer `stop`, before it counts as hung
TERMINATIONS = {  # PGN's words for how a game ended
    "rules": "normal",
    "resignation": "normal",
    "adjudication": "adjudication",
    "time": "time forfeit",
    "illegal": "rules infraction",
    "crash": "abandoned",
    "hang": "abandoned",
}


@dataclass(frozen=True)
class Fixture:
    run: str
    settings: Settings
    index: int  # from 0. Games 2n and 2n + 1 are a pair, in whose first the earlier engine is p1
    opening: Record
    engines: list[Identity] = field(default_factory=list)  # what the engines must be, if anything
    options: list[dict[str, int]] = field(default_factory=list)  # to set first, in the pairing's two engines


@dataclass(frozen=True)
class Outcome:
    index: int
    points: float  # of the pairing's earlier engine
    ending: str  # a key of TERMINATIONS
    reason: str
    position: str | None  # with `opening`, how the game began
    opening: list[str]
    plies: int  # that the engines played
    thinking: float  # the seconds that they took
    seconds: float  # the whole game, with writing its record
    record: str
    engines: list[Identity] = field(default_factory=list)  # all entrants; the first release stored none


class Forfeit(Exception):
    def __init__(self, side: int, ending: str, reason: str) -> None:
        self.side = side
        self.ending = ending
        self.reason = reason


class Referee:
    def __init__(self, fixture: Fixture, table: list[seats.EngineSlot]) -> None:
        self.fixture = fixture
        self.settings = fixture.settings
        self.table = table
        pairing, _ = self.settings.place(fixture.index)
        self.seats = [table[entrant] for entrant in pairing][:: -1 if fixture.index % 2 else 1]  # p1, p2
        self.clocks = Clocks([seat.entrant.control for seat in self.seats])
        self.record = replace(fixture.opening, moves=list(fixture.opening.moves))
        self.tree = Tree.of(self.record)
        self.node = self.tree.root.end()
        self.board = Board.from_record(self.record)
        self.scores: list[int | None] = []
        self.thinking = 0.0
        self.started = perf_counter()

    def play(self) -> Outcome:
        try:
            result, ending, reason = self._play_out()
        except Forfeit as forfeit:
            result, ending = Result.P1_WIN if forfeit.side else Result.P2_WIN, forfeit.ending
            reason = f"{self.seats[forfeit.side].entrant.name} {forfeit.reason}"
        text = self._write(result, ending, reason)
        return Outcome(
            index=self.fixture.index,
            points=result.points(self.fixture.index % 2),
            ending=ending,
            reason=reason,
            position=self.record.position,
            opening=self.fixture.opening.moves,
            plies=len(self.scores),
            thinking=round(self.thinking, 6),
            seconds=round(perf_counter() - self.started, 6),
            record=text,
            engines=[seat.identity for seat in self.table],
        )

    def _play_out(self) -> tuple[Result, str, str]:
        engines = [self._prepare(side) for side in (0, 1)]
        self.started = perf_counter()
        self.node.annotate("book" if self.record.moves else "")
        while (result := self.board.result()) is Result.NONE:
            if verdict := adjudicate(self.settings.adjudication, self.scores, len(self.record.moves)):
                return verdict[0], "adjudication", verdict[1]
            side = self.board.turn
            self._make(side, self._ask(side, engines[side]))
        return result, "rules", ""

    def _prepare(self, side: int) -> Client:
        seed = Random(f"{self.settings.seed} {self.fixture.index} {side}").randrange(1, 2**31)
        options = self.fixture.options[side ^ self.fixture.index % 2] if self.fixture.options else {}
        try:
            return self.seats[side].new_game(seed, options)
        except EngineError as error:
            raise self._failure(side, error) from None

    def _ask(self, side: int, engine: Client) -> Answer:
        allowance = self.clocks.allowance(side)
        limit = self.settings.patience if allowance is None else allowance + self.settings.margin
        try:
            try:
                answer = engine.search(
                    self.record.position, self.record.moves, self.clocks.limits(side), None, limit
                )
                late = answer.seconds > limit
            except EngineTimeout:
                engine.stop()
                answer, late = engine.wait(timeout=HANG_AFTER), True
        except EngineError as error:
            raise self._failure(side, error) from None
        self.thinking += answer.seconds
        if late:
            had = limit if allowance is None else allowance
            raise Forfeit(side, "time", f"lost on time: it had {had:.3f} s and took {answer.seconds:.3f} s")
        self.clocks.charge(side, answer.seconds)
        return answer

    def _make(self, side: int, answer: Answer) -> None:
        if answer.resigned:
            raise Forfeit(side, "resignation", "resigned")
        if answer.move is None:
            complaint = answer.error and f": {shorten(answer.error, 200)}"
            raise Forfeit(side, "illegal", f"gave no move{complaint}")
        try:
            move = self.board.parse_move(answer.move, strict=True)
        except MoveError as error:
            cause = shorten(str(error), 200)
            raise Forfeit(side, "illegal", f"played {shorten(answer.move)}: {cause}") from None
        self.board.push(move)
        self.record.moves.append(move)
        self.node = self.node.add_variation(self.record.moves[-1])
        self.node.annotate(_remark(answer))
        self.scores.append(score_for_p1(answer.info, side))

    def _failure(self, side: int, error: EngineError) -> Forfeit:
        self.seats[side].kill()
        ending, verb = ("hang", "hung") if isinstance(error, EngineTimeout) else ("crash", "crashed")
        return Forfeit(side, ending, f"{verb}: {shorten(str(error), 300)}")

    def _write(self, result: Result, ending: str, reason: str) -> str:
        record = self.tree
        p1, p2 = (seat.entrant for seat in self.seats)
        record.players, record.result = (p1.name, p2.name), result
        record.tags = records.new_tags(record.game) | {
            "Event": "Plyworks match",
            "Round": str(self.fixture.index + 1),
            "Termination": TERMINATIONS[ending],
        }
        if p1.control == p2.control and p1.control.base is not None:
            record.tags["TimeControl"] = str(p1.control).split()[0]
        else:
            record.tags["Limits"] = f"{p1.control}, {p2.control}"
        self.node.annotate(reason and f"({reason})")
        return records.write([record])


def play(fixture: Fixture) -> Outcome:
    with seats.table(fixture.run, fixture.settings) as table:
        identity.check(fixture.settings, fixture.engines, [seat.identity for seat in table])
        return Referee(fixture, table).play()


def _remark(answer: Answer) -> str:
    """The mover's score, depth and time: `+0.35/12 0.051s`."""
    info, seconds = answer.info, f"{answer.seconds:.3f}s"
    if info.mate is not None:
        return f"{'+' if info.mate > 0 else '-'}M{abs(info.mate)}/{info.depth or 0} {seconds}"
    return seconds if info.score is None else f"{info.score / 100:+.2f}/{info.depth or 0} {seconds}"
