"""Shares a game clock out over the moves to come. Times are in seconds."""

MOVES_AHEAD = 22  # a sudden-death clock is treated as if this many moves remained
HARD_FACTOR = 5  # a hard move may take this many shares
MOST_OF_CLOCK = 0.7


def allot(
    remaining: float, increment: float, moves_to_go: int | None, overhead: float
) -> tuple[float, float]:
    """The soft and hard limits for one move. `overhead` is lost on every move, outside the search."""
    moves = min(moves_to_go or MOVES_AHEAD, MOVES_AHEAD)
    reserve = overhead + (moves - 1) * max(overhead - increment, 0.0)  # what later moves will lose
    usable = max(remaining - reserve, (remaining - overhead) / 8, 0.0)
    share = usable / (moves + 1) + 0.75 * max(increment - overhead / 2, 0.0)
    hard = min(share * HARD_FACTOR, usable * MOST_OF_CLOCK)
    return min(share, hard * 0.8), hard
