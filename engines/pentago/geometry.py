"""Builds the tables of lines and arrangements that `types.pxd` describes."""

from itertools import permutations

from cython import address, cfunc, declare, exceptval, nogil
from cython.cimports.plyworks.engines.core.bits import bit, i32
from cython.cimports.plyworks.engines.pentago.types import CELLS, WORDS, Geometry, GeometryPtr

from plyworks.engines.pentago.coordinates import QUADRANT_PAIRS, lines_of_five

G = declare(Geometry)
ORDERS = list(permutations(range(4)))  # the tile in each quadrant, for each arrangement


@cfunc
@nogil
@exceptval(check=False)
def geometry() -> GeometryPtr:
    tables: GeometryPtr = address(G)
    return tables


def add_lines() -> None:
    numbers: dict[int, int] = {}
    cell: i32
    line: i32
    for index, cells in enumerate(lines_of_five()):
        for arrangement, tiles in enumerate(ORDERS):
            image = [tiles[cell // 9] * 9 + cell % 9 for cell in cells]
            mask = sum([bit(cell) for cell in image])
            line = numbers.setdefault(mask, len(numbers))
            G.line_cells[line] = mask
            G.line_arrangements[line] |= bit(arrangement)
            G.straight[arrangement][line >> 6] |= bit(line & 63)
            for place, cell in enumerate(image):
                G.line_list[line][place] = cell
                G.through[cell][line >> 6] |= bit(line & 63)
        G.board_lines[index] = sum([bit(cell) for cell in cells])


def add_swaps() -> None:
    before: i32
    byte: i32
    for swap, (one, other) in enumerate(QUADRANT_PAIRS):
        G.swapped[swap][0], G.swapped[swap][1] = one, other
        for before, tiles in enumerate(ORDERS):
            changed = list(tiles)
            changed[one], changed[other] = tiles[other], tiles[one]
            after: i32 = ORDERS.index(tuple(changed))
            G.after[before][swap] = after
            for word in range(WORDS):
                G.after_swap[before][word] |= G.straight[after][word]
            for byte in range(256):
                G.near[before >> 3][byte] |= (byte >> (before & 7) & 1) << after


def add_tiles() -> None:
    G.all_cells = bit(CELLS) - 1
    for arrangement, tiles in enumerate(ORDERS):
        for quadrant, tile in enumerate(tiles):
            G.tile_in[arrangement][quadrant] = tile
            G.quadrant_of[arrangement][tile] = quadrant


add_lines()
add_swaps()
add_tiles()
