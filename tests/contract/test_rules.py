"""What the Game and Adapter interfaces promise."""

from random import Random

import pytest

from plyworks.engines.core.errors import IllegalMoveError, MoveError, PositionError, UnreadableMoveError
from plyworks.engines.core.perft import perft
from plyworks.engines.core.result import Result
from tests.games import finished_game, playout, positions, variants

UNWRITTEN_DRAW_COUNTERS = ("checkers", "gess")  # their evaluation may use what a position's text leaves out


def state(adapter, game):
    return adapter.format_position(game), game.key, game.turn, game.ply, game.result(), sorted(game.moves())


def cells_in_play(adapter, game):
    rows = enumerate(reversed(adapter.cells(game)))
    return {(column, row): cell for row, cells in rows for column, cell in enumerate(cells) if cell.present}


def some(moves, count=6):
    return Random(len(moves)).sample(moves, min(count, len(moves)))


def test_the_start_position_has_p1_to_move(adapter):
    game = adapter.start()
    assert (game.turn, game.ply, game.history, game.result()) == (0, 0, [], Result.NONE)


def test_undo_retraces_a_whole_game(name):
    for seed, adapter in enumerate(variants(name)):
        trail = [(game, state(adapter, game), game.static_score()) for game in playout(adapter, seed)]
        for game, *before in reversed(trail[:-1]):
            game.undo()
            assert [state(adapter, game), game.static_score()] == before
        with pytest.raises(IllegalMoveError):
            trail[0][0].undo()


def test_a_move_changes_the_turn_and_undo_restores_all(name):
    for adapter, game in positions(name, games=3, every=3):
        before = state(adapter, game)
        for move in some(game.moves()):
            game.play(move)
            assert (game.turn, game.ply) == (1 - before[2], before[3] + 1)
            assert game.key != before[1]
            game.undo()
        assert state(adapter, game) == before


def test_moves_are_distinct_and_end_only_with_the_game(name):
    for _, game in positions(name, games=5):
        moves = game.moves()
        assert len(set(moves)) == len(moves) <= game.max_moves
        assert 0 not in moves
        assert bool(moves) == (game.result() is Result.NONE) or game.result() is Result.DRAW
        assert set(game.root_moves()) <= set(moves)
        assert bool(game.root_moves()) == bool(moves)


def test_play_refuses_every_other_number(name):
    random, seen = Random(1), {0, 2**64 - 1}
    for adapter, game in positions(name, games=2, every=5):
        before, legal = state(adapter, game), set(game.moves())
        near = {move ^ (1 << random.randrange(64)) for move in some(game.moves(), 20)}
        for move in (near | set(some(sorted(seen), 40)) | {0, random.getrandbits(64)}) - legal:
            with pytest.raises(IllegalMoveError):
                game.play(move)
        assert state(adapter, game) == before
        seen.update(some(game.moves()))


def test_a_copy_is_equal_and_independent(name):
    for adapter, game in positions(name, games=1, every=10):
        twin, before = game.copy(), state(adapter, game)
        assert (state(adapter, twin), twin.history) == (before, game.history)
        while twin.history:
            twin.undo()
        assert state(adapter, twin) == state(adapter, game.origin()) == state(adapter, adapter.start())
        assert state(adapter, game) == before


def test_a_position_read_from_its_text_is_the_same(name):
    """This also checks the incremental hash and evaluation against ones made afresh."""
    for adapter, game in positions(name, games=4, every=2):
        text = adapter.format_position(game)
        twin = adapter.parse_position(text)
        assert adapter.format_position(twin) == text
        assert (twin.key, twin.turn, sorted(twin.moves())) == (game.key, game.turn, sorted(game.moves())), (
            text
        )
        assert cells_in_play(adapter, twin) == cells_in_play(adapter, game)
        if game.result() is Result.NONE and name not in UNWRITTEN_DRAW_COUNTERS:
            assert twin.static_score() == game.static_score(), text
        if not game.moves():
            assert twin.result() is game.result(), text


def test_equal_hashes_mean_equal_choices(adapter):
    seen = {}
    for seed in range(10):
        for game in playout(adapter, seed, 60):
            facts = (game.turn, len(game.moves()))
            assert seen.setdefault(game.key, facts) == facts


def test_a_move_read_from_its_text_is_the_same(name):
    for adapter, game in positions(name, games=3, every=4):
        texts = {adapter.format_move(move): move for move in game.moves()}
        assert len(texts) == len(game.moves())
        for text in some(list(texts)):
            assert text.isascii() and text.split() == [text]
            assert adapter.parse_move(game, text) == adapter.parse_move(game, text.upper()) == texts[text]


@pytest.mark.parametrize("text", ["", "?", "moves", "a1 a2", "\u0661", "9" * 5000])
def test_nonsense_is_neither_a_move_nor_a_position(adapter, text):
    with pytest.raises(UnreadableMoveError):
        adapter.parse_move(adapter.start(), text)
    with pytest.raises(PositionError):
        adapter.parse_position(text)


def test_a_finished_game_takes_no_move(adapter):
    game = finished_game(adapter)
    assert game.result() is not Result.NONE
    assert not adapter.next_clicks(game, ())
    for move in [*some(adapter.start().moves()), *game.history[-4:]]:
        with pytest.raises(MoveError):
            adapter.parse_move(game, adapter.format_move(move))


def test_clicks_lead_to_their_move(name):
    for adapter, game in positions(name, games=2, every=12):
        board = adapter.cells(game)
        for move in some(game.moves(), 3):
            *first, last = clicks = adapter.clicks(move)
            assert all(0 <= row < len(board) and 0 <= column < len(board[0]) for column, row in clicks)
            for count, point in enumerate(first):
                assert adapter.next_clicks(game, first[:count])[point] is None
            assert adapter.next_clicks(game, first)[last] == move


def test_any_offered_clicks_lead_to_a_legal_move(name):
    random = Random(1)
    for adapter, game in positions(name, games=2, every=12):
        made, move = [], None
        while game.moves() and move is None:
            point, move = random.choice(sorted(adapter.next_clicks(game, made).items()))
            made.append(point)
            assert move is None or move in game.moves()


def test_the_board_is_a_rectangle_drawn_in_ascii(name):
    for adapter, game in positions(name, games=1, every=20):
        board, drawing = adapter.cells(game), adapter.draw(game)
        assert len({len(row) for row in board}) == 1
        assert drawing.isascii() and len(drawing.splitlines()) >= len(board)


def test_perft_agrees_with_the_move_lists(name):
    def count(game, depth):
        if depth == 1:
            return len(game.moves())
        total = 0
        for move in game.moves():
            game.play(move)
            total += count(game, depth - 1)
            game.undo()
        return total

    for _, game in positions(name, games=1, plies=60, every=25):
        depth = 2 if len(game.moves()) > 20 else 3
        assert [perft(game, 1), perft(game, depth)] == [count(game, 1), count(game, depth)]
