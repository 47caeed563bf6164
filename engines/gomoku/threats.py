"""Finds the cells that make a threat, and the cells that answer one."""

from cython import bint, cast, cfunc, exceptval, nogil
from cython.cimports.plyworks.engines.core.bits import U16Ptr, U64Ptr, i32, lsb, u32, u64
from cython.cimports.plyworks.engines.gomoku.lines import (
    cells_with,
    code_at,
    gaps,
    line_key,
    shape_in,
    toggle,
    window_at,
)
from cython.cimports.plyworks.engines.gomoku.rules import GomokuRules
from cython.cimports.plyworks.engines.gomoku.types import FIVE, FOUR, MAKES_FIVE, GridPtr


@cfunc
@nogil
@exceptval(check=False)
def list_cells(board: GomokuRules, side: i32, threat: i32, out: U16Ptr) -> i32:
    """The cells where `side` has the threat, which is one bit."""
    words: U64Ptr = cast(U64Ptr, board.grid.threats[side])
    count: i32 = 0
    block: i32
    for block in range(board.span >> 6):
        found: u64 = cells_with(words, words, threat)
        words += 8
        while found:
            out[count] = 64 * block + lsb(found)
            count += 1
            found &= found - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def is_defence(board: GomokuRules, cell: i32, threat: i32, targets: U16Ptr, count: i32) -> bint:
    """Whether the mover's stone on `cell` takes the enemy's threat from all the `targets`."""
    grid: GridPtr = board.grid
    enemy: i32 = 1 - board.turn
    i: i32 = 0
    toggle(grid, cell, board.turn)
    while i < count and (
        targets[i] == cell or not grid.tables[enemy][code_at(grid, targets[i], enemy)].threats & threat
    ):
        i += 1
    toggle(grid, cell, board.turn)
    return i == count


@cfunc
@nogil
@exceptval(check=False)
def list_defences(board: GomokuRules, threat: i32, targets: U16Ptr, count: i32, out: U16Ptr) -> i32:
    """Every cell that passes `is_defence`: it is the first target, or spoils one of that target's lines."""
    grid: GridPtr = board.grid
    enemy: i32 = 1 - board.turn
    target: i32 = targets[0]
    out[0] = target
    found: i32 = count == 1 or is_defence(board, target, threat, targets, count)
    if threat == MAKES_FIVE and not board.caro:
        return found
    direction: i32
    for direction in range(4):
        shape: i32 = shape_in(board.codes[target] >> 16 * enemy, direction)
        if shape < (FIVE if threat == MAKES_FIVE else FOUR):
            continue
        window: u64 = window_at(grid, target, direction)
        empty: u32 = gaps(window, grid.reach)
        while empty:
            place: i32 = lsb(empty)
            empty &= empty - 1
            key: u32 = line_key(window | cast(u64, board.turn + 1) << place, grid.reach)
            if grid.shapes[key] >> 4 * enemy & 15 < shape:
                out[found] = target + ((place >> 1) - 5) * grid.steps[direction]
                found += is_defence(board, out[found], threat, targets, count)
    return found
