"""Where each pair of games begins: from a file, or generated and balanced."""

from dataclasses import replace
from pathlib import Path
from random import Random

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Record
from plyworks.adapters.records.record import shorten
from plyworks.arena.match.adjudicate import MATE_SCORE
from plyworks.arena.match.settings import Settings
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.engines.core.player import random_opening
from plyworks.engines.core.result import Result
from plyworks.launch import game_offers, start_engine
from plyworks.protocol.client import EngineClient, Go

TRIES = 24
JUDGEMENT = Go(nodes=4000, movetime=0.5)


def named_book(game: str, path: Path) -> str | None:
    """The text of the game's own list of that name; None where there is such a file."""
    books = game_offers(game, "openings", "BOOKS") or {}
    if not books or (path.exists() and not path.is_dir()):
        return None
    if str(path) not in books:
        raise InputError(f"'{path}' is neither a file nor openings of {game} ({', '.join(books)})")
    return "\n".join(books[str(path)]())


class Book:
    """The openings of a file. Those that the match will reach are checked before it starts."""

    def __init__(self, settings: Settings, path: Path, pairs: int) -> None:
        self.settings = settings
        self.start = Record(settings.game, options=settings.rules)
        data = named_book(settings.game, path) or path.read_bytes()
        try:
            games = Collection(data, settings.game, rules=settings.rules)
            if games.reader.holds_games(games.text):
                indices = self._chosen(
                    games.count(pairs) if settings.openings.in_order else len(games), pairs
                )
                self.openings = [self._checked(f"game {index + 1}", games[index].line()) for index in indices]
            else:
                lines = numbered_lines(games.text)
                self.openings = [self._checked(*lines[index]) for index in self._chosen(len(lines), pairs)]
        except InputError as error:
            raise RecordError(f"{path}: {error}") from None

    def opening(self, pair: int) -> Record:
        return self.openings[pair % len(self.openings)]

    def close(self) -> None:
        pass

    def _chosen(self, count: int, pairs: int) -> list[int]:
        if not count:
            raise RecordError("there is no opening in it")
        indices = list(range(count))
        if not self.settings.openings.in_order:
            Random(self.settings.seed).shuffle(indices)
        return indices[:pairs]

    def _checked(self, place: str, entry: Record | str) -> Record:
        try:
            read = records.read_line(self.start, entry) if isinstance(entry, str) else entry
            cut = replace(read, moves=read.moves[: self.settings.openings.plies])
            return check_start(self.start, cut, " (--opening-plies cuts it short)")
        except InputError as error:
            names = self.start.adapter().size_options if "off the board" in str(error) else ()
            advice = "".join(f" (--option {name} is {self.settings.rules[name]})" for name in names)
            raise RecordError(f"{place}: {shorten(str(error), 200)}{advice}") from None


def check_start(start: Record, read: Record, advice: str = "") -> Record:
    """What was read, under the rules of `start`, if a game can go on from it."""
    for name, value in read.options.items():
        if value != start.options[name]:
            raise RecordError(f"it needs --option {name}={value}")
    opening = replace(start, position=read.position, moves=read.moves)
    if opening.replay()[1].result() is not Result.NONE:
        raise RecordError(f"the game is already over{advice}")
    return opening


def numbered_lines(text: str) -> list[tuple[str, str]]:
    """The entries of a list, each with its place in the file."""
    lines = enumerate((line.strip(" \t,") for line in text.split("\n")), 1)
    return [(f"line {number}", line) for number, line in lines if line and not line.startswith("#")]


class Generator:
    """Random lines that our engine judges about level. Where none is, the most level of several."""

    def __init__(self, settings: Settings, used: list[Record]) -> None:
        self.settings = settings
        self.start = Record(settings.game, options=settings.rules)
        plies = settings.openings.plies
        self.plies = self.start.adapter().opening_plies if plies is None else plies
        self.used = {adapter.format_position(game) for adapter, game in map(Record.replay, used)}
        self.judge: EngineClient | None = None

    def opening(self, pair: int) -> Record:
        random = Random(f"{self.settings.seed} {pair}")
        lines = [line for _ in range(TRIES) if (line := self._walk(random))]
        fresh = [line for line in lines if line[0] not in self.used]
        if not fresh:  # a small game has few openings
            return replace(self.start, moves=lines[0][1] if lines else [])
        judged = []
        for position, moves in fresh:
            judged.append((self.lead(moves), position, moves))
            if judged[-1][0] <= self.settings.openings.balance:
                break
        _, position, moves = min(judged)
        self.used.add(position)
        return replace(self.start, moves=moves)

    def close(self) -> None:
        if self.judge is not None:
            self.judge.kill()

    def _walk(self, random: Random) -> tuple[str, list[str]] | None:
        """The position after random moves, and the moves; None if they end the game."""
        adapter, game = self.start.set_up()
        if not random_opening(game, self.plies, random):
            return None
        moves = [adapter.format_move(move) for move in game.history]
        return (adapter.format_position(game), moves) if moves else None

    def lead(self, moves: list[str]) -> int:
        """How far either side is ahead. Of proved wins, the longest counts least."""
        if self.judge is None:
            self.judge = start_engine(self.settings.game, {**self.settings.rules, "Hash": 1, "Seed": 1})
        self.judge.new_game()
        info = self.judge.search(None, moves, JUDGEMENT, timeout=self.settings.patience).info
        return abs(info.score or 0) if info.mate is None else MATE_SCORE - abs(info.mate)
