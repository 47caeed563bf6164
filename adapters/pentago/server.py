"""Plays one game as a client of the course's server."""

import re
import socket
import sys
from collections.abc import Iterator
from contextlib import closing
from io import BufferedReader

from plyworks.adapters.grid import format_square
from plyworks.adapters.pentago.adapter import QUADRANTS, point_of
from plyworks.engines.core.errors import InputError
from plyworks.engines.pentago.coordinates import cell_at, decode, place_of
from plyworks.protocol.lines import send
from plyworks.protocol.search import Request
from plyworks.protocol.session import Session

NAME = "Plyworks"
CONNECT_SECONDS = 10
LONGEST_LINE = 4096
FAILED = 1  # the exit status


class ServerError(Exception):
    """The game cannot go on."""


def connect(session: Session, address: str) -> int:
    """Prints the moves and the result, and returns the exit status."""
    host, port = parse_address(address)
    session.prepare()
    try:
        link = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        return fail(f"cannot connect to {address}: {cause(error)}")
    try:
        with closing(link), link.makefile("rb") as stream:
            link.settimeout(None)  # the opponent may take any time to come, or to move
            Client(session, link).play(read_lines(stream))
    except OSError as error:
        return fail(f"lost the connection to {address}: {cause(error)}")
    except ServerError as error:
        return fail(f"{address} {error}")
    return 0


def parse_address(address: str) -> tuple[str, int]:
    match = re.fullmatch(r"\[?([^\s\[\]]+?)\]?:([0-9]{1,5})", address)
    if not match or not 0 < int(match[2]) < 65536:
        raise InputError(f"--connect takes HOST:PORT, such as localhost:8123, not '{address}'")
    return match[1], int(match[2])


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def fail(message: str) -> int:
    print(f"error: {message}", file=sys.stderr, flush=True)
    return FAILED


def read_lines(stream: BufferedReader) -> Iterator[str]:
    while line := stream.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise ServerError(f"sent a line of more than {LONGEST_LINE} bytes")
        yield " ".join(line.decode(errors="replace").split())


class Client:
    """Moves count only when the server echoes them, since it replaces one that comes late."""

    def __init__(self, session: Session, link: socket.socket) -> None:
        self.session = session
        self.adapter = session.adapter
        self.link = link

    def play(self, lines: Iterator[str]) -> None:
        self.link.sendall(f"START {NAME}\n".encode())
        send("Connected; waiting for the game to start")
        for line in lines:
            if line.startswith("GAMEOVER"):
                send(self.describe_end(line))
                return
            if match := re.match(r"START Player-([01])\b", line):
                send(f"Playing {self.adapter.sides[int(match[1])]}")
            elif match := re.fullmatch(r"PLAY Player-([01])", line):
                self.answer(int(match[1]))
            elif line:
                self.follow(line)
        raise ServerError("closed the connection before the game ended")

    def answer(self, side: int) -> None:
        move = self.session.search(Request()).move if side == self.session.game.turn else None
        if move is None:
            raise ServerError(f"asked for a move that {self.adapter.sides[side]} does not have")
        cell, one, other = decode(move)
        row, column = place_of(cell)
        self.link.sendall(f"{row} {column} {QUADRANTS[one]} {QUADRANTS[other]} {side}\n".upper().encode())

    def follow(self, line: str) -> None:
        game = self.session.game
        match = re.fullmatch(r"([0-5]) ([0-5]) (\w\w) (\w\w) ([01])", line)
        if not match or int(match[5]) != game.turn:
            raise ServerError(f"sent {line[:60]!a}, which is not a move by {self.adapter.sides[game.turn]}")
        square = format_square(point_of(cell_at(int(match[1]), int(match[2]))))
        try:
            move = self.adapter.parse_move(game, f"{square}-{match[3]}-{match[4]}")
        except InputError as error:
            raise ServerError(f"sent the move {line!a}, but {error}") from None
        send(f"{game.ply + 1}. {self.adapter.sides[game.turn]} {self.adapter.format_move(move)}")
        game.play(move)

    def describe_end(self, line: str) -> str:
        match = re.fullmatch(r"GAMEOVER ?(.*?) ?(?:WINNER ([01])|(DRAW|UNDECIDED|CANCELLED) ?[01]?)", line)
        if not match:
            return f"Game over: {line!a}"
        result = f"{self.adapter.sides[int(match[2])]} wins" if match[2] else match[3].lower()
        return f"Game over: {result}" + (f" ({ascii(match[1])[1:-1]})" if match[1] else "")
