"""A sitting at the terminal: whose turn it is, and the commands that a person types."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Node, Record, Tree
from plyworks.arena.play.clock import GameClock
from plyworks.arena.play.screen import Screen
from plyworks.arena.play.settings import human_sides
from plyworks.arena.shared.origin import Origin, save
from plyworks.arena.shared.seat import HUMAN, Seat, signed
from plyworks.arena.shared.thinker import Thinker
from plyworks.arena.shared.view import Clicks, perspective_of, play, title
from plyworks.board import Board
from plyworks.engines.core.errors import InputError, MoveError, RecordError
from plyworks.engines.core.result import Result
from plyworks.protocol.client import EngineError

N = TypeVar("N", int, float)
COUNTED = 1000  # games of a file that is loaded: counting more would delay it

HELP = """\
MOVE             play it
rules            explain the game
moves            list the legal moves
hint             ask the engine for a move
go               let the engine make this move
resign           give the game up
undo             go back to your last turn; the moves are kept
next             step forward along this line
goto N           go to the position after N plies of the main line
board, flip      show the board again; turn it round
history          list the moves so far
side SIDE        play a side, `both` or `none`
style NAME       set the engine's style
level N          set its level, 0 to 20
time SECONDS     set its time for a move
clock M[+S]      start both clocks at M minutes, gaining S seconds a move; or `clock off`
save FILE        save the game and all that was loaded; `save!` if the file exists
load FILE [N]    load a game, or a file's Nth
new              start again
quit             leave"""


class Ending(NamedTuple):
    """The end of a game that the board does not show."""

    result: Result
    text: str
    termination: str  # as PGN names it


class Sitting:
    def __init__(self, record: Record, seats: list[Seat], delay: float, clock: GameClock | None) -> None:
        self.adapter = record.adapter()
        self.screen = Screen(self.adapter)
        self.rules = record.options  # for a file that names none
        self.tree = Tree.of(record)
        self.node, self.board, self.view = self.tree.root, Board.from_record(record), perspective_of(record)
        self.origin: Origin | None = None
        self.engines = [replace(seat, style="best") if seat.human else seat for seat in seats]
        self.humans = {side for side, seat in enumerate(seats) if seat.human}
        self.delay, self.clock = delay, clock
        self.endings: dict[Node, Ending] = {}
        self.thinkers = [Thinker(), Thinker(), Thinker()]  # each side's, and the adviser
        self.paused = False  # the engines wait for a command
        self.flipped = False
        self.saved: set[Path] = set()  # the files that this game was saved to

    @property
    def record(self) -> Record:
        """The moves up to the position on the board."""
        return self.tree.line(self.node)

    @property
    def seats(self) -> list[Seat]:
        return [Seat(HUMAN) if side in self.humans else seat for side, seat in enumerate(self.engines)]

    @property
    def is_over(self) -> bool:
        return self.board.is_game_over() or self.node in self.endings

    def run(self, file: str | None = None) -> None:
        """Plays until `quit` or the end of input."""
        self.introduce()
        self.screen.say(
            "Type a move, `rules` to learn the game, or `help` to change side, level or clock.", "dim"
        )
        if file:
            self.load(file)
        else:
            self.visit(self.node)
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
        try:
            if not self.is_over and self.board.turn not in self.humans and not self.paused:
                self.paused = True  # a failure waits for a command
                self.engine_move()
                return True
            word, _, rest = " ".join(input(self.prompt()).split(None, 1)).strip().partition(" ")
            if word.lower() in ("quit", "exit"):
                return False
            self.obey(word, rest)
        except (InputError, EngineError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise
            self.screen.say(f"{error}", "red")
        return True

    def prompt(self) -> str:
        if self.is_over:
            return "Game over> "
        times = f" [{self.clock}]" if self.clock else ""
        return f"{self.board.status()}{times} (such as {self.board.example_move()})> "

    def obey(self, word: str, rest: str) -> None:
        plain: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "help": lambda: self.screen.console.print(HELP),
            "moves": lambda: self.screen.say(" ".join(self.view.legal) or "The game is over."),
            "rules": lambda: self.screen.rules(self.record.adapter()),
            "resign": self.resign,
            "hint": self.hint,
            "go": self.engine_move,
            "undo": self.undo,
            "next": self.forward,
            "board": self.show,
            "flip": self.flip,
            "history": lambda: self.screen.say(" ".join(records.notation(self.record)) or "No moves yet."),
            "new": lambda: self.begin(Tree.of(self.tree.line(self.tree.root))),
        }
        valued: dict[str, Callable[[str], None]] = {
            "goto": self.jump,
            "clock": self.set_clock,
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
        self.screen.board(self.view, facing != self.flipped, hint or tuple(self.board.winning_cells()))
        self.screen.notes(self.node, [self.board.label(node.move) for node in self.node.variations])
        if self.is_over:
            text = self.endings[self.node].text if self.node in self.endings else self.board.status()
            self.screen.say(f"Game over: {text}.", "bold yellow")

    def begin(self, tree: Tree, origin: Origin | None = None) -> None:
        self.tree, self.origin, self.saved = tree, origin, set()
        self.visit(tree.root.end(), paused=tree.result is not Result.NONE)

    def visit(self, node: Node, paused: bool = False) -> None:
        self.node, self.paused = node, paused
        self.board, self.view = Board.from_tree(self.tree, node), perspective_of(self.tree.line(node))
        self.show()
        self.start_clock()
        if paused and not self.is_over and self.board.turn not in self.humans:
            self.screen.say("The engine waits: `go` resumes.", "dim")

    def play(self, text: str, seat: Seat) -> None:
        if self.is_flagged():
            return
        node = play(self.tree, self.node, text, seat.name)
        if self.clock and node.player:
            self.clock.press(self.board.turn, node)
        self.screen.say(f"{self.adapter.sides[self.board.turn]} plays {self.board.label(node.move)}")
        self.visit(node)

    def human_move(self, text: str) -> None:
        self.require_play()
        try:
            move = self.board.parse_move(text)
        except MoveError as error:
            raise InputError(f"{str(error)[:200]} (see `moves`, `rules` or `help`)") from None
        loss = self.board.loses_at_once(move)
        is_choice = loss and not all(map(self.board.loses_at_once, self.board.legal_moves))
        is_new = self.node.variation(move) is None
        if not (is_choice and is_new) or self.screen.confirm(f"{move} loses at once: {loss}. Play it?"):
            self.play(move, Seat(HUMAN))

    def require_play(self) -> None:
        if self.is_over:
            raise InputError("the game is over: undo, save, new or quit")

    def resign(self) -> None:
        self.require_play()
        side = min(self.humans) if len(self.humans) == 1 else self.board.turn
        self.concede(side, "resigned", "normal")

    def is_flagged(self) -> bool:
        """Ends the game if the mover's time has run out."""
        side = self.board.turn
        if not self.clock or self.clock.left(side):
            return False
        self.concede(side, "ran out of time", "time forfeit", drawn=not self.board.can_win(1 - side))
        return True

    def concede(self, side: int, how: str, termination: str, drawn: bool = False) -> None:
        sides = self.adapter.sides
        result = Result.DRAW if drawn else Result.P1_WIN if side else Result.P2_WIN
        text = f"{'Draw' if drawn else f'{sides[1 - side]} wins'}: {sides[side]} {how}"
        self.endings[self.node] = Ending(
            result, text + f", but {sides[1 - side]} cannot win" * drawn, termination
        )
        self.visit(self.node)

    def set_clock(self, text: str) -> None:
        self.clock = None if text.lower() == "off" else GameClock(text)
        self.start_clock()

    def start_clock(self) -> None:
        if self.clock:
            self.clock.start(self.node, None if self.is_over or self.paused else self.board.turn)

    def think(self, slot: int, seat: Seat, who: str) -> str:
        self.require_play()
        return self.screen.watch(who, lambda report: self.thinkers[slot].think(self.record, seat, report))

    def engine_move(self) -> None:
        side, seat = self.board.turn, self.engines[self.board.turn]
        if self.clock:
            seat = seat.on_clock(self.clock.left(side), self.clock.increment)
        self.play(self.think(side, seat, self.adapter.sides[side]), seat)
        if not self.humans:
            time.sleep(self.delay)
            self.start_clock()

    def hint(self) -> None:
        seat = self.engines[1 - self.board.turn]
        options = tuple(option for option in seat.options if option[0] != "UCI_LimitStrength")
        move = self.think(2, Seat(seconds=seat.seconds, options=options), "The engine")
        self.show(self.view.legal[move])
        self.screen.say(f"Hint: {self.board.label(move)}", "bold")

    def undo(self) -> None:
        """Goes back to a person's last turn, or one move where nobody has had one."""
        if self.endings.pop(self.node, None):
            self.visit(self.node)
            return
        movers = self.view.turns[:-1]
        if not movers:
            raise InputError("there is no move to take back")
        own = [ply for ply, side in enumerate(movers) if side in self.humans]
        self.visit([self.tree.root, *self.node.path()][own[-1] if own else -2], paused=not own)

    def forward(self) -> None:
        if not self.node.variations:
            raise InputError("this line ends here")
        self.visit(self.node.variations[0], paused=True)

    def jump(self, text: str) -> None:
        line, ply = [self.tree.root, *self.tree.root.mainline()], _number(int, text)
        if not 0 <= ply < len(line):
            raise InputError(f"the main line has {len(line) - 1} plies")
        self.visit(line[ply], paused=True)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.show()

    def take_side(self, text: str) -> None:
        self.humans = human_sides(text, self.adapter.sides)
        self.introduce()
        self.visit(self.node)

    def adjust(self, change: Callable[[Seat], Seat]) -> None:
        engines = [change(seat).checked(self.adapter) for seat in self.engines]
        if engines[0].human:
            raise InputError("`side both` gives both sides to people")
        self.engines = engines
        self.screen.say(f"{engines[0 in self.humans].name}, {engines[0].seconds:g} s a move")

    def save(self, text: str, overwrite: bool = False) -> None:
        path = _path(text)
        if not path.suffix and not path.is_dir():
            path = path.with_suffix(records.suffix(self.tree.game))
        if path.exists() and not overwrite and path not in self.saved:
            raise InputError(f"{path} exists: `save! {text}` saves there anyway")
        self.origin = save(path, self.finished(), self.origin)
        self.saved.add(path)
        self.screen.say(f"Saved {path}" + f", as game {self.origin.index + 1}" * self.origin.games.has(1))

    def finished(self) -> Tree:
        """The game as it is saved. A resignation or a loss on time counts at the end of the main line."""
        tree = signed(self.tree)
        if tree.result is Result.NONE and (ending := self.endings.get(tree.root.end())):
            return replace(tree, result=ending.result, tags=tree.tags | {"Termination": ending.termination})
        return tree

    def load(self, text: str) -> None:
        name, _, number = text.rpartition(" ")
        if not name or not number.isdecimal() or _path(text).exists():
            name, number = text, "1"
        path = _path(name)
        if not path.exists() and not path.suffix:
            path = path.with_suffix(records.suffix(self.tree.game))
        index = _number(int, number) - 1
        try:
            games = Collection(path.read_bytes(), self.tree.game, rules=self.rules)
            tree = games[index]
        except RecordError as error:
            raise RecordError(f"{path}: {error}") from None
        total = "many" if games.has(index + COUNTED) else len(games)
        self.screen.say(f"Game {index + 1} of {total}: {title(tree)}")
        self.begin(tree, Origin(games, index))


def _number(kind: type[N], text: str) -> N:
    try:
        return kind(text)
    except ValueError:
        raise InputError(f"'{text}' is not a {'whole ' * (kind is int)}number") from None


def _path(text: str) -> Path:
    if not text.isprintable():
        raise InputError("a file's name cannot hold control characters")
    return Path(os.path.expanduser(text.strip("\"'")))
