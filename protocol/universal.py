"""What UCI and UGI, the universal chess and game interfaces, have in common: nearly everything."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from plyworks.engines.core.errors import InputError, PositionError
from plyworks.engines.core.player import Report
from plyworks.engines.core.result import Result
from plyworks.protocol import AUTHOR, NO_SCORE
from plyworks.protocol.dialect import Dialect, first_word, parse_int
from plyworks.protocol.go import MAX_DEPTH, parse_go
from plyworks.protocol.lines import shorten
from plyworks.protocol.option import Option
from plyworks.protocol.search import Choice, Effect, Request, Search
from plyworks.protocol.session import Session

HELP = """\
{name}                     identify the engine and list its options
isready                 answer readyok
setoption name NAME [value VALUE]
{name}newgame              forget the last game
position startpos|fen POSITION [moves MOVE ...]
go [depth N] [nodes N] [movetime MS] [mate N] [infinite] [ponder] [searchmoves MOVE ...]
   [wtime MS] [btime MS] [winc MS] [binc MS] [movestogo N]
go perft N              count the move sequences of that length
stop, ponderhit         end the search, or start its clock
query p1turn|gameover|result|moves|fen
d                       draw the board
eval                    the evaluation without search
bench [DEPTH]           search fixed positions, and give the nodes and the speed
debug on|off            give the reason for each choice
quit"""


class Universal(Dialect):
    pings: ClassVar[Mapping[str, str]] = {"isready": "readyok"}
    no_move: ClassVar[str]

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._debug = False
        new_game = f"{self.name}newgame"
        self._commands: dict[str, Callable[[str], None]] = {
            self.name: self._identify,
            new_game: lambda _: session.new_game(),
            "isready": self._isready,
            "setoption": self._setoption,
            "position": self._position,
            "go": self._go,
            "query": self._query,
            "d": self._draw,
            "eval": self._eval,
            "bench": self._bench,
            "debug": self._set_debug,
            "help": lambda _: send(HELP.format(name=self.name)),
            "quit": self._quit,
            **dict.fromkeys(("stop", "ponderhit", "register"), lambda _: None),
        }
        self._effects: dict[str, Effect] = {
            "stop": Search.stop,
            "quit": Search.stop,
            "ponderhit": Search.ponderhit,
            **dict.fromkeys(("position", "go", new_game), Search.release),
        }

    # Where the two differ

    @abstractmethod
    def mate_distance(self, plies: int) -> int: ...

    @abstractmethod
    def search(self, request: Request) -> Choice: ...

    # The Dialect interface

    def selects(self, line: str) -> bool:
        return first_word(line) == self.name

    def knows(self, line: str) -> bool:
        return first_word(line) in self._commands

    def effect(self, line: str) -> Effect | None:
        return self._effects.get(first_word(line))

    def run(self, line: str) -> None:
        word, *rest = line.split(None, 1)
        if word.lower() not in self._commands:
            raise InputError(f"unknown command '{word}'")
        self._commands[word.lower()](rest[0] if rest else "")

    def refuse(self, line: str, message: str) -> None:
        self.send(f"info string error: {message}")
        word, *rest = line.lower().split(None, 2)
        if word == "position":
            self.session.astray = True
        elif word == "go" and rest[:1] != ["perft"]:
            self.send(f"bestmove {self.no_move}")
        elif word == "query":
            self.send("response none")
        elif word == "isready":
            self.send("readyok")

    # Commands

    def _identify(self, _: str) -> None:
        options = map(_declare, self.session.options)
        self.send(
            "\n".join([f"id name {self.engine_name}", f"id author {AUTHOR}", *options, f"{self.name}ok"])
        )

    def _isready(self, _: str) -> None:
        self.session.prepare()
        self.send("readyok")

    def _quit(self, _: str) -> None:
        self.finished = True

    def _set_debug(self, text: str) -> None:
        if text.lower() not in ("on", "off"):
            raise InputError(f"debug takes on or off, not '{text}'")
        self._debug = text.lower() == "on"

    def _setoption(self, text: str) -> None:
        words = text.split()
        end = _find("value", words)
        if end < 2 or words[0].lower() != "name":
            raise InputError("setoption takes: name NAME [value VALUE]")
        value = text.split(None, end + 1)[end + 1 :]  # a path keeps its spaces
        self.session.set_option(" ".join(words[1:end]), "".join(value))

    def _position(self, text: str) -> None:
        words = text.split()
        end = _find("moves", words)
        kind = words[0].lower() if words else ""
        if not ((kind == "startpos" and end == 1) or (kind == "fen" and end > 1)):
            raise PositionError("position takes: startpos|fen POSITION [moves MOVE ...]")
        self.session.set_position(" ".join(words[1:end]) or None, words[end + 1 :])
        if warning := self.session.adapter.position_warning(" ".join(words[1:end])):
            self.send(f"info string {warning}")

    def _go(self, text: str) -> None:
        words = text.split()
        if words and words[0].lower() == "perft":
            self._perft(parse_int(" ".join(words[1:]), "perft"))
            return
        request, faults = parse_go(words, self.session)
        if faults:
            self.faults += 1
            self.send(f"info string error: {shorten(faults[0])}")
        move, reply = self.search(request)
        name = self.session.adapter.format_move
        ponder = "" if reply is None else f" ponder {name(reply)}"
        self.send(f"bestmove {self.no_move if move is None else name(move)}{ponder}")

    def report(self, report: Report, seconds: float) -> None:
        if report.error:
            self.send(f"info string error: {shorten(report.error)}")
            return
        adapter = self.session.adapter
        score = f"cp {report.score}" if report.mate is None else f"mate {self.mate_distance(report.mate)}"
        parts = [
            f"info depth {report.depth} seldepth {max(report.seldepth, report.depth)}",
            f"multipv {report.line} score {score}",
        ]
        if report.bound:
            parts.append(f"{report.bound}bound")
        if chances := adapter.win_draw_loss(self.session.game, report):
            parts.append("wdl {} {} {}".format(*chances))
        parts.append(f"nodes {report.nodes} nps {_rate(report.nodes, seconds)}")
        if report.hashfull is not None:
            parts.append(f"hashfull {report.hashfull}")
        if report.tbhits:
            parts.append(f"tbhits {report.tbhits}")
        parts.append(f"time {int(seconds * 1000)}")
        if report.pv:
            parts += ["pv", *map(adapter.format_move, report.pv)]
        if self._debug and report.reason:
            self.send(f"info string {shorten(report.reason)}")
        if self._debug and not report.scored and report.mate is None:
            self.send(f"info string {NO_SCORE}")
        self.send(" ".join(parts))

    def _query(self, text: str) -> None:
        session, game = self.session, self.session.game
        match text.lower():
            case "p1turn":
                answer = str(game.turn == 0).lower()
            case "gameover":
                answer = str(session.astray or game.result() is not Result.NONE).lower()
            case "result":
                answer = Result.NONE if session.astray else game.result()
            case "moves":
                answer = " ".join(map(session.adapter.format_move, game.moves()))
            case "fen":
                answer = session.adapter.format_position(game)
            case _:
                raise InputError(f"query takes p1turn, gameover, result, moves or fen, not '{text}'")
        self.send(f"response {answer}".rstrip())

    # For people and tests

    def _draw(self, _: str) -> None:
        adapter, game = self.session.adapter, self.session.game
        self.send(f"{adapter.draw(game)}\n\nFen: {adapter.format_position(game)}\n{adapter.status(game)}")

    def _eval(self, _: str) -> None:
        adapter, game = self.session.adapter, self.session.game
        if game.result() is Result.NONE:
            score = adapter.static_score(game, str(self.session.value("Style")))
            self.send(f"Evaluation: {score:+} cp for {adapter.sides[game.turn]}, to move")
        else:
            self.send(f"Evaluation: none. {adapter.status(game)}")

    def _perft(self, depth: int) -> None:
        counts: list[int] = []

        def on_move(move: int, count: int) -> None:
            counts.append(count)
            self.send(f"{self.session.adapter.format_move(move)}: {count}")

        self._warn_unless(self.session.perft(depth, on_move))
        self.send(f"Nodes searched: {sum(counts)}")

    def _bench(self, text: str) -> None:
        counts: list[int] = []

        def on_position(position: str, nodes: int) -> None:
            counts.append(nodes)
            self.send(f"{nodes:10}  {position}")

        depth = parse_int(text, "bench", 1, MAX_DEPTH) if text else None
        seconds, is_complete = self.session.bench(depth, on_position)
        self._warn_unless(is_complete)
        self.send(f"{sum(counts)} nodes {_rate(sum(counts), seconds)} nps")

    def _warn_unless(self, is_complete: bool) -> None:
        if not is_complete:
            self.send("info string stopped: the count is incomplete")


def _find(keyword: str, words: list[str]) -> int:
    """The keyword's index, or the number of words."""
    return next((index for index, word in enumerate(words) if word.lower() == keyword), len(words))


def _rate(nodes: int, seconds: float) -> int:
    return int(nodes / max(seconds, 1e-4))


def _declare(option: Option) -> str:
    line = f"option name {option.name} type {option.kind}"
    if option.kind == "button":
        return line
    line += f" default {option.format(option.default) or '<empty>'}"
    if option.kind == "spin":
        return f"{line} min {option.low} max {option.high}"
    return line + "".join(f" var {choice}" for choice in option.choices)
