from plyworks.engines.checkers.position import SQUARES, Position


def random_position(random):
    squares = random.sample(SQUARES, random.randint(4, 22))
    black, white = frozenset(squares[::2]), frozenset(squares[1::2])
    crowned = {s for s in squares if random.random() < 0.4 or (s > 28 if s in black else s < 5)}
    return Position(black, white, frozenset(crowned), random.randrange(2))
