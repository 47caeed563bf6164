"""A search's lines as Yixin-Board shows them: marks on the board, and text in its log."""

from plyworks.adapters.gomoku.stones import Stones, format_spot
from plyworks.adapters.grid import format_square
from plyworks.engines.core.player import Report
from plyworks.protocol.adapter import Point

SHOWN_MOVES = 24  # of a line; the GUI copies it into a buffer of fixed size


def square_names(stones: Stones, report: Report) -> str:
    """The line as the GUI labels its board, which is the transpose of ours."""
    spots = map(stones.spot_of, report.pv[:SHOWN_MOVES])
    return " ".join(format_square(Point(column, stones.width - 1 - row)).upper() for row, column in spots)


def marks(stones: Stones, report: Report) -> list[str]:
    """The best move, another candidate, or one that is proved to lose."""
    spot = format_spot(stones.spot_of(report.pv[0]))
    if report.line == 1:
        return [f"MESSAGE REALTIME {text}" for text in ("REFRESH", f"BEST {spot}")]
    return [f"MESSAGE REALTIME {'LOSE' if (report.mate or 0) < 0 else 'POS'} {spot}"]


def text(stones: Stones, report: Report, seconds: float, is_ranked: bool) -> list[str]:
    """A heading for the depth, and short lines, as the log is narrow. The GUI translates the capitals."""
    names = square_names(stones, report)
    value = f"{'+' if report.mate > 0 else '-'}M{abs(report.mate)}" if report.mate else report.score
    line = f"MESSAGE {f'({report.line}) ' if is_ranked else ''}VAL {value} | {names}"
    if report.line > 1:
        return [line]
    heading = f"MESSAGE DEPTH {report.depth} TIME {round(seconds * 1000)}MS NODE {report.nodes}"
    return [heading, line, f"MESSAGE REALTIME VAL {report.score}", f"MESSAGE REALTIME PV {names}"]
