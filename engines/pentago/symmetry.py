"""The eight rotations and reflections of the board. Each maps lines to lines and swaps to swaps."""

from collections.abc import Callable
from itertools import chain, product, starmap

from cython import cfunc, declare, exceptval, nogil
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, u8, u64
from cython.cimports.plyworks.engines.pentago.types import CELLS

from plyworks.engines.pentago.coordinates import SIZE, cell_at, decode, encode, place_of


def images(transpose: bool, flip_rows: bool, flip_columns: bool) -> list[int]:
    places = [place_of(cell)[:: -1 if transpose else 1] for cell in range(CELLS)]
    last = SIZE - 1
    return [
        cell_at(last - row if flip_rows else row, last - column if flip_columns else column)
        for row, column in places
    ]


SYMMETRIES = list(starmap(images, product((False, True), repeat=3)))  # the image of each cell
IMAGE = declare(u8[288], list(chain(*SYMMETRIES)))  # type: ignore[misc, valid-type]


@cfunc
@nogil
@exceptval(check=False)
def image_of(stones: u64, symmetry: i32) -> u64:
    image: u64 = 0
    while stones:
        image |= bit(IMAGE[symmetry * CELLS + lsb(stones)])
        stones &= stones - 1
    return image


def canonical(white: u64, black: u64) -> tuple[int, int]:
    """A key of 72 bits that a position shares with its images, and the symmetry that gives the key's."""
    least: i32 = 0
    least_white: u64 = white
    least_black: u64 = black
    symmetry: i32
    for symmetry in range(1, 8):
        image_white: u64 = image_of(white, symmetry)
        image_black: u64 = image_of(black, symmetry)
        if image_white < least_white or (image_white == least_white and image_black < least_black):
            least, least_white, least_black = symmetry, image_white, image_black
    high: object = least_white
    return high << CELLS | least_black, least  # type: ignore[operator]


def stones_of(key: int) -> tuple[int, int]:
    """White's and Black's."""
    return divmod(key, bit(CELLS))


def move_after(move: int, symmetry: int) -> int:
    """The move's image."""
    return _map_move(move, SYMMETRIES[symmetry].__getitem__)


def move_before(move: int, symmetry: int) -> int:
    """The move whose image this one is."""
    return _map_move(move, SYMMETRIES[symmetry].index)


def _map_move(move: int, map_cell: Callable[[int], int]) -> int:
    cell, one, other = decode(move)
    return encode(map_cell(cell), map_cell(9 * one) // 9, map_cell(9 * other) // 9)
