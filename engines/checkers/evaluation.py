"""The evaluation of `best`: material, plus one learnt weight from each of the tables in terms.pxd.

Each side is judged in its own view of the board, and the waiting side's sum is taken from the mover's.
"""

from __future__ import annotations

from cython import NULL, address, cfunc, declare, exceptval, inline, nogil, sizeof, void
from cython.cimports.engines.checkers.terms import (
    FORMATIONS,
    IDLE_KINGS,
    KING_SQUARES,
    KINGS,
    MOBILITY,
    OPPOSITION,
    PIECES,
    RUNAWAYS,
    STAGES,
    STRANDED,
    THREATS,
    TRAPPED,
    WINDOW_SIZE,
    WINDOWS,
    Slots,
    Tally,
    TallyPtr,
)
from cython.cimports.engines.checkers.types import (
    BoardPtr,
    StatePtr,
    Ternaries,
    above,
    all_but,
    below,
    far_row,
    jumpers,
    vacant,
)
from cython.cimports.engines.core.bits import I16Ptr, IntPtr, i32, lsb, popcount, u64
from cython.cimports.engines.core.types import Score
from cython.cimports.libc.string import memset

TERNARY = declare(Ternaries)  # eight bits read as digits in base 3
for pattern in range(1, 256):
    TERNARY[pattern] = 3 * TERNARY[pattern >> 1] + (pattern & 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add(tally: TallyPtr, slot: i32) -> void:
    tally.sum += tally.weights[slot]
    if tally.slots:
        tally.slots[0] = slot
        tally.slots += 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def few(squares: u64) -> i32:
    """How many, up to three."""
    second: u64 = squares & squares - 1
    return (squares != 0) + (second != 0) + (second & second - 1 != 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def window(own: u64, foe: u64, corner: i32) -> i32:
    """Numbers the men in four rows of two squares."""
    own = own >> corner & 0x6633
    foe = foe >> corner & 0x6633
    return TERNARY[(own | own >> 7) & 255] + 2 * TERNARY[(foe | foe >> 7) & 255]


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_men(tally: TallyPtr, board: BoardPtr, stage: i32, waiting: i32) -> void:
    """The back rank, the centre and every other formation; and runaway men."""
    men: u64 = board.own & ~board.kings
    foe_men: u64 = board.foe & ~board.kings
    i: i32
    for i in range(5):
        add(tally, WINDOWS + i * WINDOW_SIZE + window(men, foe_men, i if i < 3 else i + 6))
    for i in range(4):
        add(tally, FORMATIONS + (stage * 4 + i) * 256 + (men >> 9 * i & 255))
    unguarded: u64 = vacant(board) & ~below(board.foe)
    one_away: u64 = below(unguarded & far_row())
    two_away: u64 = below(unguarded & one_away)
    runaways: u64 = men & (one_away | two_away | below(unguarded & two_away))
    add(tally, RUNAWAYS + (waiting * 2 + (men != board.own)) * 4 + few(runaways))


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_mobility(tally: TallyPtr, board: BoardPtr, stage: i32, waiting: i32) -> void:
    """A step is safe if the piece cannot be jumped where it lands."""
    empty: u64 = vacant(board)
    foe_kings: u64 = board.foe & board.kings
    safe_4: u64 = empty & ~(board.foe >> 5 & empty << 5 | foe_kings << 5 & empty >> 5)
    safe_5: u64 = empty & ~(board.foe >> 4 & empty << 4 | foe_kings << 4 & empty >> 4)
    up_4: u64 = board.own & (safe_4 & ~(board.foe >> 4)) >> 4
    up_5: u64 = board.own & (safe_5 & ~(board.foe >> 5)) >> 5
    steps: i32 = popcount(up_4) + popcount(up_5)
    kings: u64 = board.own & board.kings
    if kings:
        down_4: u64 = kings & (safe_4 & ~(foe_kings << 4)) << 4
        down_5: u64 = kings & (safe_5 & ~(foe_kings << 5)) << 5
        steps += few(down_4) + few(down_5)
        add(tally, TRAPPED + waiting * 4 + few(kings & ~(up_4 | up_5 | down_4 | down_5)))
    add(tally, MOBILITY + (waiting * STAGES + stage) * 8 + min(steps, 7))
    add(tally, STRANDED + waiting * 4 + few((board.own & ~(kings | up_4 | up_5)) >> 18))


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_kings(tally: TallyPtr, board: BoardPtr, stage: i32, lead: i32) -> void:
    kings: u64 = board.own & board.kings
    add(tally, KINGS + (stage * 4 + few(kings)) * 4 + few(board.foe & board.kings))
    near: u64 = board.foe
    _step: i32
    for _step in range(3):
        near |= (above(near) | below(near)) & all_but(0)
    add(tally, IDLE_KINGS + ((lead >= 0) + (lead > 0)) * 4 + few(kings & ~near))
    back_rank: i32 = (board.foe & ~board.kings) >> 31
    while kings:
        add(tally, KING_SQUARES + back_rank * 35 + lsb(kings))
        tally.sum += 30
        kings &= kings - 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def side_score(board: BoardPtr, own: i32, foe: i32, waiting: i32, weights: I16Ptr, slots: IntPtr) -> Score:
    """One side's sum. Unless `slots` is NULL, it also lists the weights that it used."""
    stage: i32 = (own + foe < 17) + (own + foe < 11)
    total = declare(Tally)
    total.sum, total.weights, total.slots = 0, weights, slots
    tally: TallyPtr = address(total)
    add_men(tally, board, stage, waiting)
    add_mobility(tally, board, stage, waiting)
    add(tally, PIECES + min(own, 12) * 13 + min(foe, 12))
    if waiting:
        add(tally, THREATS + stage * 3 + min(few(jumpers(board)), 2))
    elif own == foe:
        odd_rows: u64 = (board.own | board.foe) & 0x783C1E0F
        add(tally, OPPOSITION + min(own, 12) * 2 + (popcount(odd_rows) & 1))
    if board.own & board.kings:
        add_kings(tally, board, stage, own - foe)
    return total.sum + own * (140 - 2 * (own + foe))  # a lead counts for more as pieces go


@cfunc
@nogil
@exceptval(check=False)
def evaluate(state: StatePtr, weights: I16Ptr) -> Score:
    own: i32 = popcount(state.mover.own)
    foe: i32 = popcount(state.mover.foe)
    score: Score = side_score(address(state.mover), own, foe, 0, weights, NULL)
    return score - side_score(address(state.waiter), foe, own, 1, weights, NULL)


@cfunc
def slots_used(board: BoardPtr, waiting: i32, weights: I16Ptr) -> list:  # type: ignore[type-arg]
    """The weights in one side's sum."""
    slots = declare(Slots)
    memset(slots, -1, sizeof(Slots))
    side_score(board, popcount(board.own), popcount(board.foe), waiting, weights, slots)
    used: list[int] = []
    while slots[len(used)] >= 0:
        used.append(slots[len(used)])
    return used
