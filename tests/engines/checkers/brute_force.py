"""Checkers under the 40-move rule, solved by value iteration. It shares no code with the engine.

A position is Black's pieces, White's pieces and the turn; a piece is a square and whether it is a king.
A value is a set of counters, held as the bits of an integer.
"""

from collections import defaultdict, deque

LIMIT = 80
PLACES = {n + 1: (n // 4, 2 * (n % 4) + 1 - n // 4 % 2) for n in range(32)}
SQUARE_AT = {place: square for square, place in PLACES.items()}


def lines_from(square, rows):
    row, column = PLACES[square]
    return [
        [SQUARE_AT.get((row + n * up, column + n * side)) for n in (1, 2)] for up in rows for side in (1, -1)
    ]


LINES = {
    (turn, square, king): lines_from(square, (1, -1) if king else (-1,) if turn else (1,))
    for turn in (0, 1)
    for square in PLACES
    for king in (False, True)
}


def jumps(turn, square, king, friends, foes):
    """The landing square and the foes left, for each complete capture."""
    for over, land in LINES[turn, square, king]:
        if over in foes and land and land not in foes and land not in friends:
            left = {at: crowned for at, crowned in foes.items() if at != over}
            yield from list(jumps(turn, land, king, friends, left)) or [(land, left)]


def successors(position):
    """Each next position, and whether the move to it resets the counter."""
    turn = position[2]
    own, foes = dict(position[turn]), dict(position[1 - turn])
    captures = [(at, *end) for at in own for end in jumps(turn, at, own[at], own.keys() - {at}, foes)]
    steps = (
        (at, to, foes) for at in own for to, _ in LINES[turn, at, own[at]] if to and to not in own | foes
    )
    for start, end, left in captures or steps:
        king = own[start] or PLACES[end][0] == (0 if turn else 7)
        sides = position[turn] - {(start, own[start])} | {(end, king)}, frozenset(left.items())
        yield (sides[turn], sides[1 - turn], 1 - turn), bool(captures) or not own[start]


def plain(game):
    position = game.position()
    sides = (
        frozenset((at, at in position.kings) for at in side) for side in (position.black, position.white)
    )
    return *sides, position.turn


class Solution:
    """Of every position that the games can reach."""

    def __init__(self, games):
        positions = list(dict.fromkeys(map(plain, games)))
        self.numbers = {position: number for number, position in enumerate(positions)}
        self.moves, parents = [], defaultdict(list)
        for number, position in enumerate(positions):
            self.moves.append([])
            for child, resets in successors(position):
                if self.numbers.setdefault(child, len(positions)) == len(positions):
                    positions.append(child)
                self.moves[number].append((self.numbers[child], resets))
                parents[self.numbers[child]].append(number)
        self.wins, self.losses = [0] * len(positions), [0] * len(positions)
        queue = deque(number for number, moves in enumerate(self.moves) if not moves)
        waiting = set(queue)
        while queue:
            waiting.remove(number := queue.popleft())
            if self.update(number):
                fresh = set(parents[number]) - waiting
                queue += fresh
                waiting |= fresh

    def update(self, number):
        """A side with no move has lost even at the limit; any other position is drawn there."""
        playing = (1 << LIMIT) - 1
        wins, losses = 0, playing if self.moves[number] else 2 * playing + 1
        for child, resets in self.moves[number]:
            wins |= playing * (self.losses[child] & 1) if resets else self.losses[child] >> 1
            losses &= playing * (self.wins[child] & 1) if resets else self.wins[child] >> 1
        before = self.wins[number], self.losses[number]
        self.wins[number], self.losses[number] = wins, losses
        return before != (wins, losses)

    def value(self, game):
        """1, 0 or -1 for the side to move."""
        number, counter = self.numbers[plain(game)], game.quiet_plies()
        return (self.wins[number] >> counter & 1) - (self.losses[number] >> counter & 1)

    def slack(self, game):
        """How much higher the counter could be before a win or a loss became a draw; -1 in a draw."""
        number = self.numbers[plain(game)]
        return ((self.wins[number] | self.losses[number]) >> game.quiet_plies()).bit_length() - 1
