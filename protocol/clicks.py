"""A game played one click at a time, where a move may take several."""

from typing import NamedTuple

from plyworks.engines.core.errors import IllegalMoveError
from plyworks.engines.core.game import Game
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Point
from plyworks.protocol.session import Session

Path = tuple[Point, ...]


class Step(NamedTuple):
    made: Path  # the clicks made before it
    is_move: bool  # it completed a move
    game: Game  # the game before it, which a set-up stone replaces


class Clicker:
    """Plays on the session's game. Each click, pass, set-up stone or whole move is one step for `undo`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._steps: list[Step] = []
        self.made: Path = ()  # the clicks of the move in progress

    def is_over(self) -> bool:
        return self._session.game.result() is not Result.NONE

    def choices(self) -> dict[Point, int | None]:
        """Each click that may come next, with the move that it completes, if it does."""
        return {} if self.is_over() else self._session.adapter.next_clicks(self._session.game, self.made)

    def completions(self, made: Path) -> dict[int, Path]:
        """Each move that can follow from these clicks, with all of its clicks."""
        paths: dict[int, Path] = {}
        for point, move in self._session.adapter.next_clicks(self._session.game, made).items():
            paths |= self.completions((*made, point)) if move is None else {move: (*made, point)}
        return paths

    def click(self, point: Point) -> None:
        choices = self.choices()
        if point not in choices:
            reason = self._session.adapter.refusal(self._session.game, (*self.made, point))
            raise IllegalMoveError(reason or "click each square of the move in turn")
        self._step((*self.made, point), choices[point])

    def play(self, move: int) -> None:
        if self.made or self.is_over():
            raise IllegalMoveError("a move is in progress, or the game is over")
        self._step((), move)

    def place(self, point: Point, side: int) -> None:
        """A stone out of turn. A five among such stones ends nothing, since later ones may undo it."""
        session, game = self._session, self._session.game
        if self.is_over() and game.history:
            raise IllegalMoveError("the game is over")
        after = session.adapter.set_up(game, 1 - side, {point: side})
        self._step((), None)
        session.set_game(after)

    def wait(self) -> None:
        """A step that changes nothing."""
        self._step(self.made, None)

    def undo(self) -> None:
        if not self._steps:
            raise IllegalMoveError("no move to take back")
        self.made, is_move, game = self._steps.pop()
        if is_move:
            game.undo()
        self._session.set_game(game)

    def _step(self, made: Path, move: int | None) -> None:
        if move is not None:
            self._session.game.play(move)
        self._steps.append(Step(self.made, move is not None, self._session.game))
        self.made = made if move is None else ()
