"""The rules of Gess on sets of cells, as plainly as they can be written, to check the engine against."""

from random import Random

from plyworks.engines.gess.coordinates import MARGINS
from plyworks.engines.gess.game import Gess

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
CELLS = {(x, y) for x in range(1, 19) for y in range(1, 19)}


def ring(x, y):
    return {(x + dx, y + dy) for dx, dy in STEPS}


def footprint(x, y):
    return ring(x, y) | {(x, y)}


def rings(own, enemy):
    return {(x, y + 1) for x, y in own if ring(x, y + 1) <= own and (x, y + 1) not in own | enemy}


def moves(own, enemy, rule):
    """Each move's two centres, with the mover's and the enemy's stones after it."""
    inside = range(MARGINS[rule], 20 - MARGINS[rule])
    for x, y in ((x, y) for x in inside for y in inside if not footprint(x, y) & enemy):
        piece = own & footprint(x, y)
        for dx, dy in (step for step in STEPS if (x + step[0], y + step[1]) in piece):
            for distance in range(1, 20 if (x, y) in piece else 4):
                target = x + dx * distance, y + dy * distance
                if target[0] not in inside or target[1] not in inside:
                    break
                covered = footprint(*target)
                landed = {(a + dx * distance, b + dy * distance) for a, b in piece} & CELLS
                yield ((x, y), target), own - piece - covered | landed, enemy - covered
                if covered & (own - piece | enemy):
                    break


def wins(own, enemy, rule):
    return {ends for ends, a, b in moves(own, enemy, rule) if not rings(b, a) and rings(a, b)}


def sides(game):
    """The stones of the mover, and of the enemy."""
    return set(game.stones(game.turn == 1)), set(game.stones(game.turn == 0))


def scattered(seed):
    """Whole and broken rings among loose stones, with at least one ring a side."""
    random = Random(seed)
    while True:
        owners = {cell: random.randrange(2) for cell in random.sample(sorted(CELLS), random.randrange(4, 50))}
        for side in [0, 1] * random.randint(1, 3):
            centre = random.randint(2, 17), random.randint(2, 17)
            owners |= dict.fromkeys(ring(*centre), side)
            owners[centre] = random.choice([None, None, None, 0, 1])
            if random.random() < 0.3:
                owners[random.choice(sorted(ring(*centre)))] = None
        black, white = ({cell for cell in owners if owners[cell] == side} for side in (0, 1))
        if rings(black, white) and rings(white, black):
            return Gess(black, white, seed % 2, list(MARGINS)[seed % 3])
