"""Fills the tables, once, when it is imported."""

from cython import cfunc, void
from cython.cimports.plyworks.engines.chess.squares import (
    ahead,
    east,
    file_index,
    file_mask,
    rank_index,
    west,
)
from cython.cimports.plyworks.engines.chess.tables import tables
from cython.cimports.plyworks.engines.core.bits import bit, i32, mix, u64

from plyworks.engines.chess import pesto_figures


@cfunc
def ray(square: i32, right: i32, up: i32, occupied: u64) -> u64:
    """The squares in one direction, up to and including the first that is occupied."""
    file: i32 = square % 8 + right
    rank: i32 = square // 8 + up
    found: u64 = 0
    while 0 <= file < 8 and 0 <= rank < 8 and not found & occupied:
        found |= bit(rank * 8 + file)
        file += right
        rank += up
    return found


@cfunc
def line(square: i32, right: i32, up: i32, occupied: u64) -> u64:
    return ray(square, right, up, occupied) | ray(square, -right, -up, occupied)


@cfunc
def fill_leapers(square: i32) -> void:
    beside: u64 = west(bit(square)) | east(bit(square))
    two_beside: u64 = west(west(bit(square))) | east(east(bit(square)))
    tables.pawn[0][square] = ahead(beside, 0)
    tables.pawn[1][square] = ahead(beside, 1)
    tables.knight[square] = beside << 16 | beside >> 16 | two_beside << 8 | two_beside >> 8
    tables.king[square] = beside | (beside | bit(square)) << 8 | (beside | bit(square)) >> 8


@cfunc
def fill_lines(square: i32) -> void:
    tables.lines[square][0] = line(square, 1, 0, 0)
    tables.lines[square][1] = line(square, 1, 1, 0)
    tables.lines[square][2] = line(square, 1, -1, 0)
    direction: i32
    other: i32
    for direction in range(9):
        right: i32 = direction % 3 - 1
        up: i32 = direction // 3 - 1
        reach: u64 = ray(square, right, up, 0) if right or up else 0
        for other in range(64):
            if reach & bit(other):
                tables.between[square][other] = ray(square, right, up, bit(other)) ^ bit(other)
                tables.through[square][other] = line(square, right, up, 0) | bit(square)


@cfunc
def fill_sliders(place: i32, inner: u64) -> void:
    """For a slider at `place` along a line whose six inner squares are `inner`."""
    rank: u64 = inner << 1
    file: u64 = 0
    i: i32
    for i in range(8):
        file |= (rank >> i & 1) << 8 * i
    tables.rank_attacks[place][rank_index(rank)] = line(place, 1, 0, rank) * file_mask(0)
    tables.file_attacks[place][file_index(file)] = line(place * 8, 0, 1, file)


@cfunc
def fill_pieces() -> void:
    figures = [int(word) for word in pesto_figures.SQUARES.split()]
    slot: i32
    for slot in range(768):
        kind: i32 = slot // 128
        black: i32 = slot // 64 % 2
        seen: i32 = slot % 64 if black else slot % 64 ^ 56
        figure: i32 = kind * 128 + seen // 8 * 16 + seen % 8
        tables.middlegame[slot] = (pesto_figures.MIDDLEGAME_VALUES[kind] + figures[figure]) * (1 - 2 * black)
        tables.endgame[slot] = (pesto_figures.ENDGAME_VALUES[kind] + figures[figure + 8]) * (1 - 2 * black)
        tables.keys[slot] = mix(slot)


@cfunc
def fill() -> void:
    i: i32
    for i in range(64):
        fill_leapers(i)
        fill_lines(i)
    for i in range(8 * 64):
        fill_sliders(i // 64, i % 64)
    fill_pieces()


fill()
