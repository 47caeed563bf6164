"""Boards in colour. `Look` draws any game from its cells and clicks; a game may have a subclass."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text

from plyworks.arena.shared.view import View
from plyworks.protocol.adapter import Cell, Point

INKS = {"white": "#ffffff", "black": "#000000"}
OTHER_INKS = ("#870000", "#0000af")  # for sides that are not colours
LAST, HINT = "#afaf00", "#5fafd7"


class Look:
    width: ClassVar = 3  # of a cell, in characters
    papers: ClassVar[tuple[str, str]] = ("#af875f", "#af875f")  # dark and light squares
    empty: ClassVar = "·"
    lettered: ClassVar = True  # files and ranks are shown
    bottom: ClassVar[int | None] = None  # the side that starts there, if the board turns to face a player

    def __init__(self, view: View, sides: tuple[str, str], hint: tuple[Point, ...] = ()) -> None:
        self.view = view
        self.inks = [INKS.get(name.lower(), other) for name, other in zip(sides, OTHER_INKS, strict=True)]
        self.marks = dict.fromkeys(self.covered(view.last or ()), LAST) | dict.fromkeys(hint, HINT)

    def draw(self, flipped: bool) -> Text:
        step = -1 if flipped else 1
        columns = range(len(self.view.cells[0]))[::step]
        lines = []
        for row in range(len(self.view.cells))[::-step]:
            line = Text.assemble((f"{row + 1 if self.lettered else '':>2} ", "dim"))
            for column in columns:
                point, cell = Point(column, row), self.view.cells[-1 - row][column]
                mark, ink = self.mark(point, cell)
                line.append(
                    f"{mark:^{self.width}}", f"{ink} on {self.marks.get(point, self.paper(point, cell))}"
                )
            lines.append(line)
        if self.lettered:
            lines.append(
                Text("   " + "".join(f"{chr(97 + column):^{self.width}}" for column in columns), "dim")
            )
        return Text("\n", no_wrap=True).join(lines)

    def covered(self, clicks: tuple[Point, ...]) -> Iterator[Point]:
        """The cells to light for the last move."""
        yield from clicks

    def paper(self, point: Point, cell: Cell) -> str:
        return self.papers[sum(point) % 2] if cell.present else "default"

    def mark(self, point: Point, cell: Cell) -> tuple[str, str]:
        """What is written in a cell, and its colour."""
        if cell.owner is not None:
            return cell.label[: self.width] or "●", f"bold {self.inks[cell.owner]}"
        return cell.label[: self.width] or self.empty * cell.present, "#5f5f5f"


class Chess(Look):
    papers = ("#875f5f", "#af875f")
    empty = " "
    bottom = 0

    def mark(self, point: Point, cell: Cell) -> tuple[str, str]:
        mark, ink = super().mark(point, cell)
        return mark.translate(str.maketrans("KQRBNP", "♚♛♜♝♞♟")), ink


class Checkers(Look):
    width = 5
    lettered = False
    bottom = 1

    def paper(self, point: Point, cell: Cell) -> str:
        return "#5f875f" if cell.present else "#d7d7af"

    def mark(self, point: Point, cell: Cell) -> tuple[str, str]:
        number = (7 - point.row) * 4 + point.column // 2 + 1
        if cell.owner is None:
            return f"{number:>3}" * cell.present, "#afd7af"
        return f"{'♛' if cell.label else '●'}{number:>2}", super().mark(point, cell)[1]


class Gess(Look):
    bottom = 0

    def covered(self, clicks: tuple[Point, ...]) -> Iterator[Point]:
        yield from clicks[:1]
        for column, row in clicks[1:]:
            yield from (Point(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1))


class Pentago(Look):
    def covered(self, clicks: tuple[Point, ...]) -> Iterator[Point]:
        """The last stone, where the swap left it."""
        if clicks:
            home, *swapped = (Point(column // 3 * 3, row // 3 * 3) for column, row in clicks)
            corner = swapped[1 - swapped.index(home)] if home in swapped else home
            yield Point(corner.column + clicks[0].column % 3, corner.row + clicks[0].row % 3)

    def paper(self, point: Point, cell: Cell) -> str:
        return ("#af5f5f", "#af875f")[(point.column // 3 + point.row // 3) % 2]


class Chomp(Look):
    papers = ("#5f0000", "#5f0000")

    def paper(self, point: Point, cell: Cell) -> str:
        return "#5f8700" if cell.label else super().paper(point, cell)

    def mark(self, point: Point, cell: Cell) -> tuple[str, str]:
        return ("X", "bold #ffffff") if cell.label else ("■" * cell.present, "#af5f00")


LOOKS: dict[str, type[Look]] = {
    "chess": Chess,
    "checkers": Checkers,
    "gess": Gess,
    "pentago": Pentago,
    "chomp": Chomp,
}
