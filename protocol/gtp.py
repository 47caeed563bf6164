"""The Go Text Protocol, version 2, with GoGui's rules extension. Black is p1 in every game."""

from collections.abc import Callable
from time import perf_counter, process_time

from plyworks.engines.core.errors import InputError, MoveError, OptionError, UnreadableMoveError
from plyworks.engines.core.player import Limits
from plyworks.engines.core.result import Result
from plyworks.protocol import VERSION, gogui
from plyworks.protocol.adapter import Point
from plyworks.protocol.byoyomi import ByoYomi
from plyworks.protocol.clicks import Clicker, Path
from plyworks.protocol.dialect import Dialect
from plyworks.protocol.search import Effect, Request, Search
from plyworks.protocol.session import Session

COLORS = {"b": 0, "black": 0, "w": 1, "white": 1}
SCORES = {Result.P1_WIN: "B+1", Result.P2_WIN: "W+1", Result.DRAW: "0"}
CONTROLS = dict.fromkeys([*range(32), 127]) | {ord("\t"): " "}


class Gtp(Dialect):
    name = "gtp"

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._time_settings: tuple[int, int, int] | None = None
        self._is_untimed = False  # the host has said that there is no clock
        self._restart()
        # Each command, with the number of its arguments.
        self._commands: dict[str, tuple[int, Callable[..., str | None]]] = {
            "protocol_version": (0, lambda: "2"),
            "name": (0, lambda: f"Plyworks {session.adapter.title}"),
            "version": (0, lambda: VERSION),
            "known_command": (1, lambda name: str(name in self._commands).lower()),
            "list_commands": (0, lambda: "\n".join(self._commands)),
            "quit": (0, self._quit),
            "boardsize": (1, self._boardsize),
            "clear_board": (0, self._clear_board),
            "komi": (1, _check_komi),
            "play": (2, self._play),
            "genmove": (1, self._genmove),
            "reg_genmove": (1, lambda color: self._next_vertex(self._choose_path(_color(color)))),
            "undo": (0, self._undo),
            "time_settings": (3, self._set_time),
            "time_left": (3, self._time_left),
            "final_score": (0, self._final_score),
            "showboard": (0, lambda: f"\n{gogui.show_board(self._board())}\n{self._status()}"),
            "cputime": (0, lambda: f"{process_time():.3f}"),
            "gogui-interrupt": (0, lambda: None),
            "gogui-rules_game_id": (0, lambda: session.adapter.title),
            "gogui-rules_board_size": (0, lambda: str(gogui.padded_size(self._board()))),
            "gogui-rules_board": (0, lambda: gogui.format_board(self._board())),
            "gogui-rules_board_gfx": (0, lambda: gogui.format_graphics(self._board(), self._clicker.made)),
            "gogui-rules_legal_moves": (0, self._legal_moves),
            "gogui-rules_side_to_move": (0, lambda: ("black", "white")[session.game.turn]),
            "gogui-rules_final_result": (0, self._status),
        }

    # The Dialect interface

    def selects(self, line: str) -> bool:
        number, words = _split(line)
        return bool(words) and words[0] in self._commands and (words[0] != "quit" or bool(number))

    def effect(self, line: str) -> Effect | None:
        return Search.stop if line.split(None, 2) == ["#", "interrupt"] else None

    def run(self, line: str) -> None:
        number, words = _split(line)
        if not (number or words):
            return
        if not words or words[0] not in self._commands:
            raise InputError("unknown command")
        count, command = self._commands[words[0]]
        if len(words) != count + 1:
            raise InputError("syntax error")
        self.send(f"={number} {command(*words[1:]) or ''}\n")

    def refuse(self, line: str, message: str) -> None:
        number, words = _split(line)
        if number or words:
            self.send(f"?{number} {message}\n")

    # Setting up

    def _quit(self) -> None:
        self.finished = True

    def _restart(self) -> None:
        self._clicker = Clicker(self.session)
        self._plan: Path = ()  # all the clicks of the move that genmove has begun
        self._reset_clocks()

    def _clear_board(self) -> None:
        self.session.new_game()
        self._restart()

    def _boardsize(self, text: str) -> None:
        session, size = self.session, _integer(text)
        names = session.adapter.size_options
        if size <= gogui.MAX_SIZE and size == gogui.padded_size(session.adapter.cells(session.game)):
            return
        if size > gogui.MAX_SIZE or not names:
            raise InputError("unacceptable size")
        try:
            for name in names:
                session.option(name).parse(text)
            for name in names:
                session.set_option(name, text)
        except OptionError:
            raise InputError("unacceptable size") from None
        self._clear_board()

    # Moves

    def _play(self, color: str, text: str) -> None:
        side = _color(color)
        try:
            move = None if text.lower() == "pass" else self._parse_move(text)
            if isinstance(move, Point):
                self._click(move, side)
            elif (move is None) != self._is_waiting(side):
                raise InputError("illegal move")
            elif move is None:
                self._clicker.wait()
                return
            else:
                self._clicker.play(move)
        except UnreadableMoveError:
            raise InputError("syntax error") from None
        except MoveError:
            raise InputError("illegal move") from None
        self._plan = ()

    def _click(self, point: Point, side: int) -> None:
        if self._is_waiting(side):
            self._clicker.place(point, side)
        else:
            self._clicker.click(point)

    def _parse_move(self, text: str) -> Point | int:
        """A click, or a whole move in the game's notation."""
        return gogui.parse_vertex(text) or self.session.adapter.parse_move(self.session.game, text)

    def _genmove(self, color: str) -> str:
        side, started = _color(color), perf_counter()
        path = self._choose_path(side)
        answer = self._next_vertex(path)
        if path:
            self._click(path[len(self._clicker.made)], side)
            self._plan = path if self._clicker.made else ()
        else:
            self._clicker.wait()
        if clock := self._clocks[side]:
            clock.charge(perf_counter() - started)
        return answer

    def _next_vertex(self, path: Path) -> str:
        return gogui.format_vertices([path[len(self._clicker.made)]]) if path else "pass"

    def _choose_path(self, side: int) -> Path:
        """All the clicks of the side's move, starting with those already made; none if it must pass."""
        self._board()  # refuses one that has no vertices
        if self._clicker.is_over():
            return ()
        game = self.session.game
        if side == game.turn:
            return self._plan or self._search(side)
        try:
            self.session.set_game(self.session.adapter.set_up(game, side, {}))
        except MoveError:
            return ()
        try:
            return self._search(side)
        finally:
            self.session.set_game(game)

    def _search(self, side: int) -> Path:
        made = self._clicker.made
        paths = self._clicker.completions(made) if made else {}
        clock = self._clocks[side]
        request = (clock.request() if clock else Request())._replace(limits=Limits(moves=tuple(paths)))
        move = self.session.search(request).move
        return () if move is None else paths.get(move) or self.session.adapter.clicks(move)

    def _undo(self) -> None:
        try:
            self._clicker.undo()
        except MoveError:
            raise InputError("cannot undo") from None
        self._plan = ()

    def _is_waiting(self, side: int) -> bool:
        return side != self.session.game.turn or self._clicker.is_over()

    # Time

    def _set_time(self, *texts: str) -> None:
        main, period, stones = map(_integer, texts)
        if min(main, period, stones) < 0:
            raise InputError("syntax error")
        self._is_untimed = bool(period and not stones)
        self._time_settings = None if self._is_untimed else (main, period, stones)
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        settings = self._time_settings
        self._clocks = [ByoYomi(*settings) if settings else None for _ in range(2)]

    def _time_left(self, color: str, *texts: str) -> None:
        side, seconds, stones = _color(color), *map(_integer, texts)
        if not self._is_untimed:
            clock = self._clocks[side] = self._clocks[side] or ByoYomi(0, 0, 0)
            clock.set_left(seconds, max(stones, 0))

    # The position

    def _board(self) -> gogui.Board:
        board = self.session.adapter.cells(self.session.game)
        if gogui.padded_size(board) > gogui.MAX_SIZE:
            raise InputError(f"GTP has no vertices for a board larger than {gogui.MAX_SIZE}")
        return board

    def _legal_moves(self) -> str:
        self._board()  # refuses one that has no vertices
        return gogui.format_vertices(self._clicker.choices())

    def _status(self) -> str:
        return self.session.adapter.status(self.session.game, ("Black", "White"))

    def _final_score(self) -> str:
        if not self._clicker.is_over():
            raise InputError("cannot score")
        return SCORES[self.session.game.result()]


def _split(line: str) -> tuple[str, list[str]]:
    """The command's id, if it has one, and its words."""
    words = line.partition("#")[0].translate(CONTROLS).split()
    has_id = bool(words) and words[0].isascii() and words[0].isdigit()
    return (words[0], words[1:]) if has_id else ("", words)


def _color(text: str) -> int:
    if text.lower() not in COLORS:
        raise InputError("syntax error")
    return COLORS[text.lower()]


def _integer(text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 10):
        raise InputError("syntax error")
    return int(text)


def _check_komi(text: str) -> None:
    try:
        float(text)
    except ValueError:
        raise InputError("syntax error") from None
