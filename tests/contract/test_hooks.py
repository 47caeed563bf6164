"""What a game promises to the compiled search."""

from random import Random

from plyworks.engines.core.result import Result
from tests.contract.audit import Audit
from tests.games import positions

NOISY, QUIET = 1, 2
MATE_BOUND, MAX_EVAL = 31_000, 30_000


def open_positions(name, **sizes):
    """Those that the search would go on from."""
    for adapter, game in positions(name, **sizes):
        audit = Audit(game)
        if game.result() is Result.NONE and audit.verdict() is None:
            yield adapter.format_position(game), game, audit


def test_generate_gives_legal_moves_once_each(name):
    for text, game, audit in open_positions(name, games=4):
        moves = audit.generate(NOISY) + audit.generate(QUIET)
        assert len(set(moves)) == len(moves), text
        assert set(moves) <= set(game.moves()), text
        assert audit.count_moves() == len(game.moves()), text
        assert abs(game.static_score()) <= MAX_EVAL, text


def test_recall_finds_what_generate_gives(name):
    for text, _, audit in open_positions(name, games=3, every=3):
        kinds = {move: kind for kind in (NOISY, QUIET) for move in audit.generate(kind)}
        for key in {audit.short_key(move) for move in Random(1).sample(list(kinds), min(len(kinds), 30))}:
            assert key and audit.find_move(key), text
            kind, move = audit.find_move(key)
            assert (kind, key) == (kinds.get(move), audit.short_key(move)), text


def test_recall_is_safe_for_any_key(name):
    random, seen = Random(1), [1, 0xFFFF]
    for text, game, audit in open_positions(name, games=2, every=6):
        legal = set(game.moves())
        for key in [*random.choices(seen, k=60), *(random.randrange(1, 0x10000) for _ in range(60))]:
            if found := audit.find_move(key):
                assert found[0] in (NOISY, QUIET) and found[1] in legal, (text, key)
        seen += map(audit.short_key, legal)


def test_the_search_scores_a_finished_game_by_its_result(name):
    for adapter, game in positions(name, games=8, plies=400, every=1000):
        if game.result() is Result.NONE:
            continue
        audit, text = Audit(game), adapter.format_position(game)
        score = audit.verdict()
        if score is None:
            assert not audit.generate(NOISY) + audit.generate(QUIET), text
            score = audit.no_moves_score()
        for_p1 = (score >= MATE_BOUND) - (score <= -MATE_BOUND)
        for_p1 *= -1 if game.turn else 1
        assert game.result() is (Result.DRAW, Result.P1_WIN, Result.P2_WIN)[for_p1], text


def test_a_pass_is_taken_back_exactly(name):
    for text, game, audit in open_positions(name, games=2, every=3):
        before = (game.key, game.turn, game.ply, game.static_score(), game.moves())
        if not game.threatened and audit.make_null():
            assert game.turn != before[1] and game.key != before[0], text
            audit.unmake_null()
        assert (game.key, game.turn, game.ply, game.static_score(), game.moves()) == before, text
