"""A sitting at the terminal: whose turn it is, and the commands that a person types."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from adapters import records
from adapters.records import Record
from adapters.records.files import read_text
from arena.play.screen import Screen
from arena.table.seat import HUMAN, Seat, signed
from arena.table.thinker import Thinker
from arena.table.view import Clicks, cut, extended, title, view_of
from engines.core.errors import InputError, MoveError, RecordError
from engines.core.result import Result
from protocol.client import EngineError

N = TypeVar("N", int, float)

HELP = """\
MOVE             play it
moves            list the legal moves
hint             ask the engine for a move
go               let the engine make this move
undo             take back your last move
board, flip      show the board again; turn it round
history          list the moves so far
side SIDE        play a side, `both` or `none`
style NAME       set the engine's style
level N          set its level, 0 to 20
time SECONDS     set its time for a move
save FILE        save the game; `save!` replaces a file
load FILE [N]    load a game, or a file's Nth
new              start again
quit             leave"""


class Sitting:
    def __init__(self, record: Record, seats: list[Seat], delay: float) -> None:
        self.adapter = record.adapter()
        self.screen = Screen(self.adapter)
        self.record, self.view = record, view_of(record)
        self.engines = [replace(seat, style="best") if seat.human else seat for seat in seats]
        self.humans = {side for side, seat in enumerate(seats) if seat.human}
        self.delay = delay
        self.thinkers = [Thinker(), Thinker(), Thinker()]  # each side's, and the adviser
        self.paused = False  # the engines wait for a command
        self.flipped = False
        self.saved: set[Path] = set()

    @property
    def seats(self) -> list[Seat]:
        return [Seat(HUMAN) if side in self.humans else seat for side, seat in enumerate(self.engines)]

    def run(self, file: str | None = None) -> None:
        """Plays until `quit` or the end of input."""
        self.introduce()
        self.screen.say("Type a move, or `help` for the commands.", "dim")
        if file:
            self.load(file)
        else:
            self.show()
        try:
            while self.turn():
                pass
        except (EOFError, KeyboardInterrupt):
            self.screen.say("")
        finally:
            for thinker in self.thinkers:
                thinker.close()

    def turn(self) -> bool:
        """Makes one engine move or obeys one line, and says whether to go on."""
        view = self.view
        try:
            if view.legal and view.turn not in self.humans and not self.paused:
                self.engine_move()
                return True
            word, _, rest = " ".join(input(f"{view.status}> ").split(None, 1)).strip().partition(" ")
            if word.lower() in ("quit", "exit"):
                return False
            self.obey(word, rest)
        except (InputError, EngineError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise
            self.paused |= isinstance(error, EngineError)
            self.screen.say(f"{error}", "red")
        return True

    def obey(self, word: str, rest: str) -> None:
        plain: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "help": lambda: self.screen.console.print(HELP),
            "moves": lambda: self.screen.say(" ".join(self.view.legal) or "The game is over."),
            "hint": self.hint,
            "go": self.engine_move,
            "undo": self.undo,
            "board": self.show,
            "flip": self.flip,
            "history": lambda: self.screen.say(" ".join(records.notation(self.record)) or "No moves yet."),
            "new": lambda: self.adopt(
                Record(self.record.game, [], self.record.position, self.record.options)
            ),
        }
        valued: dict[str, Callable[[str], None]] = {
            "side": self.take_side,
            "style": lambda text: self.adjust(lambda seat: replace(seat, style=text.lower())),
            "level": lambda text: self.adjust(lambda seat: replace(seat, level=_number(int, text))),
            "time": lambda text: self.adjust(lambda seat: replace(seat, seconds=_number(float, text))),
            "save": self.save,
            "save!": lambda text: self.save(text, overwrite=True),
            "load": self.load,
        }
        command = word.lower()
        if command in plain:
            if rest:
                raise InputError(f"{command} takes nothing after it")
            plain[command]()
        elif command in valued:
            if not rest:
                raise InputError(f"{command} needs a value: see `help`")
            valued[command](rest)
        else:
            self.human_move(f"{word} {rest}".strip())

    def introduce(self) -> None:
        players = ", ".join(
            f"{side}: {seat.name}" for side, seat in zip(self.adapter.sides, self.seats, strict=True)
        )
        self.screen.say(f"{self.adapter.title}. {players}", "bold")

    def show(self, hint: Clicks = ()) -> None:
        bottom = self.screen.look.bottom
        facing = bottom is not None and self.humans == {1 - bottom}
        self.screen.board(self.view, facing != self.flipped, hint)
        if self.view.result is not Result.NONE:
            self.screen.say(f"Game over: {self.view.status}.", "bold yellow")

    def adopt(self, record: Record, paused: bool = False) -> None:
        self.record, self.view, self.paused = record, view_of(record), paused
        self.show()
        if paused and self.view.legal and self.view.turn not in self.humans:
            self.screen.say("The engine waits: `go` resumes.", "dim")

    def play(self, text: str) -> None:
        record = extended(self.record, text)
        self.screen.say(f"{self.adapter.sides[self.view.turn]} plays {records.notation(record)[-1]}")
        self.adopt(record)

    def human_move(self, text: str) -> None:
        try:
            self.play(text)
        except MoveError as error:
            if not self.view.legal:
                raise InputError("the game is over: undo, save, new or quit") from None
            raise InputError(f"{str(error)[:200]} (see `moves` or `help`)") from None

    def think(self, slot: int, seat: Seat, who: str) -> str:
        if not self.view.legal:
            raise InputError("the game is over")
        with self.screen.thinking(who) as report:
            return self.thinkers[slot].think(self.record, seat, report)

    def engine_move(self) -> None:
        side = self.view.turn
        self.play(self.think(side, self.engines[side], self.adapter.sides[side]))
        if not self.humans:
            time.sleep(self.delay)

    def hint(self) -> None:
        move = self.think(2, Seat(seconds=self.engines[1 - self.view.turn].seconds), "The engine")
        self.show(self.view.legal[move])
        self.screen.say(f"Hint: {records.notation(extended(self.record, move))[-1]}", "bold")

    def undo(self) -> None:
        """Goes back to a person's last turn, or one move where nobody has had one."""
        movers = self.view.turns[:-1]
        if not movers:
            raise InputError("there is no move to take back")
        own = [ply for ply, side in enumerate(movers) if side in self.humans]
        self.adopt(cut(self.record, own[-1] if own else len(movers) - 1), paused=not own)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.show()

    def take_side(self, text: str) -> None:
        self.humans = human_sides(text, self.adapter.sides)
        self.introduce()
        self.adopt(self.record)

    def adjust(self, change: Callable[[Seat], Seat]) -> None:
        engines = [change(seat).checked(self.adapter) for seat in self.engines]
        if engines[0].human:
            raise InputError("`side both` gives both sides to people")
        self.engines = engines
        self.screen.say(f"{engines[0 in self.humans].name}, {engines[0].seconds:g} s a move")

    def save(self, text: str, overwrite: bool = False) -> None:
        path = _path(text)
        if not path.suffix and not path.is_dir():
            path = path.with_suffix(records.suffix(self.record.game))
        if path.exists() and not overwrite and path not in self.saved:
            raise InputError(f"{path} exists: `save! {text}` replaces it")
        records.save(path, [signed(self.record, self.seats)])
        self.saved.add(path)
        self.screen.say(f"Saved {path}")

    def load(self, text: str) -> None:
        name, _, number = text.rpartition(" ")
        if not name or not number.isdecimal() or _path(text).exists():
            name, number = text, "1"
        path = _path(name)
        if not path.exists() and not path.suffix:
            path = path.with_suffix(records.suffix(self.record.game))
        games, index = list(records.scan(read_text(path), self.record.game)), _number(int, number)
        if not 1 <= index <= len(games):
            raise RecordError(f"{path} has no game {index}: it holds {len(games)}")
        record = games[index - 1]
        if isinstance(record, RecordError):
            raise RecordError(f"{path}: {record}")
        self.screen.say(f"Game {index} of {len(games)}: {title(record)}")
        self.adopt(record, paused=record.result is not Result.NONE)


def human_sides(text: str, sides: tuple[str, str]) -> set[int]:
    choices = {
        sides[0].lower(): {0},
        sides[1].lower(): {1},
        "1": {0},
        "2": {1},
        "both": {0, 1},
        "none": set(),
    }
    if text.lower() not in choices:
        raise InputError(f"the side is one of {', '.join(choices)}, not '{text}'")
    return choices[text.lower()]


def _number(kind: type[N], text: str) -> N:
    try:
        return kind(text)
    except ValueError:
        raise InputError(f"'{text}' is not a {'whole ' * (kind is int)}number") from None


def _path(text: str) -> Path:
    if not text.isprintable():
        raise InputError("a file's name cannot hold control characters")
    return Path(os.path.expanduser(text.strip("\"'")))
