"""Gomoku's rules in the plainest form, to check the tables against, and boards to check them on."""

from plyworks.engines.gomoku.coordinates import cell_of, move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.variant import Rule
from tests.games import load

STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


def board(black, white="", rule="freestyle", turn=0):
    """A 15x15 position from lists of squares."""
    stones = [(square(name), side) for side, names in enumerate((black, white)) for name in names.split()]
    return Gomoku(15, 15, Rule(rule), stones, turn)


def square(name):
    return move_at(ord(name[0]) - ord("a"), int(name[1:]) - 1)


def names(moves):
    return set(map(load("gomoku").format_move, moves))


def crowded_game(random, rule, size):
    """One game object, at each position of a random game in which stones often join their own rows."""
    game = Gomoku(size, size + random.randrange(2), rule)
    while moves := game.moves():
        yield game
        own = game.history[game.turn :: 2]
        near = [move for move in moves if own and abs(move - random.choice(own)) in (1, 31, 32, 33)]
        game.play(random.choice(near if near and random.random() < 0.5 else moves))


class Referee:
    def __init__(self, game):
        self.rule, self.width, self.height = game.rule, game.width, game.height
        cells = [(x, y) for x in range(game.width) for y in range(game.height)]
        self.stones = {cell: game.owner(move_at(*cell)) for cell in cells}

    def row(self, cell, step, side):
        """The length of the row that a stone makes, and the cells past its two ends."""
        length, ends = 1, []
        for sense in (1, -1):
            end = (cell[0] + sense * step[0], cell[1] + sense * step[1])
            while self.stones.get(end) == side:
                length, end = length + 1, (end[0] + sense * step[0], end[1] + sense * step[1])
            ends.append(end)
        return length, ends

    def is_five(self, cell, step, side):
        length, ends = self.row(cell, step, side)
        if length > 5:
            return self.rule in (Rule.FREESTYLE, Rule.CARO_OVERLINE) or (
                self.rule == Rule.RENJU and side == 1
            )
        closed = self.rule.startswith("caro") and all(self.stones.get(end) == 1 - side for end in ends)
        return length == 5 and not closed

    def wins(self, move, side):
        return any(self.is_five(cell_of(move), step, side) for step in STEPS)

    def extensions(self, cell, step):
        return [end for end in self.row(cell, step, 0)[1] if self.stones.get(end, "wall") is None]

    def fives(self, cell, step):
        return sum(self.is_five(end, step, 0) for end in self.extensions(cell, step))

    def is_straight_four(self, cell, step):
        self.stones[cell] = 0
        straight = self.row(cell, step, 0)[0] == 4 and self.fives(cell, step) == 2
        self.stones[cell] = None
        return straight

    def is_forbidden(self, cell):
        if any(self.is_five(cell, step, 0) for step in STEPS):
            return False
        if any(self.row(cell, step, 0)[0] > 5 for step in STEPS):
            return True
        straight = [step for step in STEPS if self.is_straight_four(cell, step)]
        self.stones[cell] = 0
        fours = sum(self.fives(cell, step) for step in STEPS) - len(straight)
        threes = [
            ends
            for step in STEPS
            if not self.fives(cell, step)
            and (ends := [end for end in self.extensions(cell, step) if self.is_straight_four(end, step)])
        ]
        true_threes = len(threes) > 1 and sum(not all(map(self.is_forbidden, ends)) for ends in threes)
        self.stones[cell] = None
        return fours > 1 or true_threes > 1
