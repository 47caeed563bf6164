"""A game as a person meets it, known only through its adapter."""

from dataclasses import dataclass, replace

from adapters import records, registry
from adapters.records import Record
from adapters.records.movetext import SCORES
from engines.core.errors import IllegalMoveError, OptionError
from engines.core.result import Result
from protocol.adapter import Cell, Point

Clicks = tuple[Point, ...]


@dataclass(frozen=True)
class View:
    """The position after some of a record's moves."""

    cells: list[list[Cell]]
    drawing: str
    position: str
    turn: int
    result: Result
    status: str
    legal: dict[str, Clicks]  # empty once the game is over
    last: Clicks | None
    turns: list[int]  # who is to move after each number of the record's moves
    ending: Result  # after all of them


def view_of(record: Record, shown: int | None = None) -> View:
    """The view after `shown` moves, or after all."""
    adapter, game = record.replay()
    ending, turns, history = game.result(), [game.turn], game.history.copy()
    for _ in history:
        game.undo()
        turns.append(game.turn)
    for move in history[:shown]:
        game.play(move)
    moves = game.moves() if game.result() is Result.NONE else []
    return View(
        cells=adapter.cells(game),
        drawing=adapter.draw(game),
        position=adapter.format_position(game),
        turn=game.turn,
        result=game.result(),
        status=adapter.status(game),
        legal={adapter.format_move(move): adapter.clicks(move) for move in moves},
        last=adapter.clicks(game.history[-1]) if game.history else None,
        turns=turns[::-1],
        ending=ending,
    )


def new_record(game: str, options: dict[str, str], position: str | None) -> Record:
    """An empty record, its set-up checked and written as the adapter writes it. Only rules can be set."""
    rules = records.rule_options(registry.load(game))
    for name in options:
        if name.lower() not in map(str.lower, rules):
            raise OptionError(f"{game} has no option '{name}'; it has {', '.join(rules) or 'none'}")
    adapter, start = Record(game, position=position, options=options).set_up()
    text = None if position is None else adapter.format_position(start)
    return Record(game, position=text, options=records.rule_options(adapter))


def cut(record: Record, count: int) -> Record:
    """The record up to its first `count` moves, without what it said of the end."""
    return replace(
        record,
        moves=record.moves[:count],
        result=Result.NONE,
        comments={ply: text for ply, text in record.comments.items() if ply <= count},
        tags={name: value for name, value in record.tags.items() if name not in ("Termination", "PlyCount")},
    )


def extended(record: Record, text: str) -> Record:
    """The record with one more move, given in any notation of the game."""
    if record.replay()[1].result() is not Result.NONE:
        raise IllegalMoveError("the game is over")
    moves = [*record.moves, records.parse_move(record, text)]
    return replace(cut(record, len(record.moves)), moves=moves)


def title(record: Record) -> str:
    """One line that tells a stored game from its neighbours."""
    score = None if record.result is Result.NONE else SCORES[record.result]
    known = [record.tags.get(name, "").strip("?.") for name in ("Event", "Date")]
    return ", ".join(filter(None, [" - ".join(record.players), *known, score, f"{len(record.moves)} plies"]))
