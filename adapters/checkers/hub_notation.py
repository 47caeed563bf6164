"""Hub's arguments, positions and moves."""

import re

from plyworks.adapters.checkers.notation import illegal, parse_squares, quote
from plyworks.engines.checkers.movegen import captures, path
from plyworks.engines.checkers.position import SQUARES, Position
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.errors import InputError, PositionError

ARGUMENT = re.compile(r'([^\s="]++)(?:=(?:"([^"]*)"|([^\s"]*+)))?(?:\s+|$)')


def parse_arguments(text: str) -> dict[str, str]:
    """Reads `name=value`, `name="two words"` and a bare `name`, whose value is empty."""
    arguments = {}
    at = 0
    while at < len(text):
        found = ARGUMENT.match(text, at)
        if not found:
            raise InputError(f"cannot read {quote(text[at:])} as name=value")
        arguments[found[1].lower()] = found[2] or found[3] or ""
        at = found.end()
    return arguments


def format_line(command: str, arguments: dict[str, object]) -> str:
    """Hub has no escapes, and clients split each argument at `=`, so those characters are replaced."""
    words = [command]
    for name, value in arguments.items():
        text = str(value).replace('"', "'").replace("=", ":")
        words.append(f'{name}="{text}"' if " " in text or not text or name == "message" else f"{name}={text}")
    return " ".join(words)


def parse_position(text: str) -> Position:
    """Hub's White moves first, so the string is turned round and its colours are swapped."""
    if not re.fullmatch("[WB][wWbBe]{32}", text):
        raise PositionError("pos is W or B, then 32 of the letters w, W, b, B and e")
    black, white, kings = (
        frozenset(square for square in SQUARES if text[33 - square] in letters)
        for letters in ("wW", "bB", "WB")
    )
    return Position(black, white, kings, "WB".index(text[0]))


def format_move(move: int) -> str:
    """The start, the end, then the captured squares."""
    squares, taken = path(move), captures(move)
    return ("x" if taken else "-").join(map(str, [squares[0], squares[-1], *taken]))


def parse_move(game: CheckersRules, text: str) -> int:
    """Routes that differ only in their direction have one name and one result, so the first serves."""
    start, end, *taken = parse_squares(text)
    for move in game.moves():
        squares = path(move)
        if (squares[0], squares[-1], captures(move)) == (start, end, sorted(taken)):
            return move
    raise illegal(game, text)
