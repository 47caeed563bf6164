"""What chess tells the search about checks and repetitions, against playing the moves."""

from random import Random

from tests.contract.audit import Audit
from tests.games import SCALE, load, playout

PLAIN = 4096  # moves below this have no flag
QUIET = 2


def after(game, move):
    game.play(move)
    key, is_check = game.key, game.threatened
    game.undo()
    return key, is_check


def test_quiet_checks_are_known_beforehand():
    checks = 0
    for game in (game for seed in range(12 * SCALE) for game in playout(load("chess"), seed)):
        audit = Audit(game)
        for move in (move for move in audit.generate(QUIET) if move < PLAIN):
            assert audit.threatens(move) == after(game, move)[1]
            checks += audit.threatens(move)
    assert checks > 200


def test_a_move_back_to_an_earlier_position_is_known_beforehand():
    random, found = Random(1), 0
    for _ in range(60 * SCALE):
        game, keys = load("chess").parse_position("r3k3/7p/1n5P/8/8/p4B2/P7/4K2R w Kq - 0 1"), []
        while game.ply < 30 and game.moves():
            height = random.randrange(game.ply + 1)
            inside = set(keys[game.ply + 1 - height :])
            assert Audit(game).can_repeat(height) == any(
                after(game, move)[0] in inside for move in game.moves()
            )
            found += Audit(game).can_repeat(height)
            back = [move for move in game.moves() if move >> 6 in {each & 63 for each in game.history[-4:]}]
            keys.append(game.key)
            game.play(random.choice(back if back and random.random() < 0.6 else game.moves()))
    assert found > 50
