"""The ends of every range: moves, plies, boards, depth, memory and threads."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from plyworks import engines
from plyworks.engines.chess.best import PARAMETERS
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Limits
from plyworks.engines.core.result import Result
from plyworks.engines.core.root import Root
from plyworks.engines.core.tt import TranspositionTable
from plyworks.engines.core.worker import Worker
from plyworks.protocol.replay import MAX_GAME_PLY
from tests.contract.test_styles import choose, players
from tests.games import load
from tests.process import converse, field, starting

TO_AND_FRO = {  # for the games that can go on for ever
    "chess": (None, "g1f3 g8f6 f3g1 f6g8"),
    "checkers": ("B:WK30-32:BK1-3", "1-5 32-28 5-1 28-32"),
    "gess": (None, "c3-c4 c18-c17 c4-c3 c17-c18"),
}
GESS_RINGS = ["www15", "w1w15", "www15"], ["bbb15", "b1b15", "bbb15"]
GESS_CROWD = "/".join([*GESS_RINGS[0], *["18", "18", "1b2b2b2b2b2b1"] * 3, "18", "18", "18", *GESS_RINGS[1]])
CROWDED = [
    ("chess", "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", 271),  # composed
    ("checkers", "B:WK4:BK5-8,K13-16,K21-24,K29-32", 48),  # every diagonal step but one
    ("checkers", "B:W6-8,14-16,22-24:BK1-4,K9,K17,K25-28", None),  # kings round nine victims
    ("gomoku", "/".join(["22"] * 22) + " b", 484),
    ("gess", f"{GESS_CROWD} b", None),
    ("pentago", "6/6/6/6/6/6 w", 216),
    ("chomp", ",".join(["26"] * 26) + " 1", 676),
]
SIZES = [
    *(("gomoku", {"BoardSize": size}) for size in (5, 22)),
    *(("chomp", {"Rows": rows, "Columns": columns}) for rows in (1, 26) for columns in (1, 26)),
]

capped = pytest.mark.skipif(
    sys.platform != "linux" or engines.BUILD == "sanitize", reason="needs a cap on address space"
)


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))


@pytest.mark.parametrize(("game", "position", "count"), CROWDED)
def test_the_most_moves_are_listed_and_searched(game, position, count):
    adapter = load(game)
    crowded = adapter.parse_position(position)
    moves = crowded.moves()
    assert len(set(moves)) == len(moves) == (count or len(moves)) <= crowded.max_moves
    for _, player in players(adapter, multipv=1024):
        _, reports = choose(adapter, player, crowded, Limits(depth=1, nodes=20_000), Clock(0.1, 0.1))
        assert reports[-1].line <= len(moves)


@pytest.mark.parametrize("game", TO_AND_FRO)
def test_the_longest_game_is_searched_and_one_more_ply_is_refused(game):
    adapter, (position, cycle) = load(game), TO_AND_FRO[game]
    words = cycle.split() * (MAX_GAME_PLY // 4)
    start = f"position {f'fen {position}' if position else 'startpos'} moves {' '.join(words)}"
    lines = converse(game, start, "query result", "go perft 2", f"{start} {words[0]}")
    assert lines[0] == "response draw" and int(field(lines[-2], "searched:")) > 0
    assert lines[-1] == "info string error: a game is limited to 12000 plies"

    longest = adapter.start() if position is None else adapter.parse_position(position)
    for word in words:
        longest.play(adapter.parse_move(longest, word))
    for _, player in players(adapter, threads=2):
        assert player.choose(longest, Limits(depth=4), Clock(), lambda _: None) in longest.moves()


@pytest.mark.parametrize(("game", "options"), SIZES)
def test_a_whole_game_on_the_largest_and_smallest_boards(game, options):
    adapter = load(game, **options)
    for _, player in players(adapter):
        played = adapter.start()
        while played.result() is Result.NONE:
            played.play(player.choose(played, Limits(depth=2, nodes=100), Clock(), lambda _: None))
        assert not played.moves()


@pytest.mark.parametrize(
    ("game", "position", "limit"),
    [
        ("checkers", "B:WK32:BK1", 200),
        ("gomoku", "bbww1/wwbb1/bbww1/wwbb1/5 b", 128),
    ],
)
def test_the_deepest_search_ends(game, position, limit):
    adapter = load(game)
    _, player = next(players(adapter, threads=2))
    _, reports = choose(adapter, player, adapter.parse_position(position), Limits(depth=1000), Clock())
    assert reports[-1].depth == limit


@pytest.mark.skipif(engines.BUILD == "sanitize", reason="the sanitizers make frames larger")
def test_a_line_to_the_ply_limit_fits_a_small_stack():
    """Chess has the highest limit, and 512 KB is the least that a desktop system gives a thread."""
    game, worker = (
        load("chess").start(),
        Worker(SearchParameters(PARAMETERS.max_height, PARAMETERS.continuation_size), 768),
    )
    worker.begin(game, TranspositionTable(1), Clock(), 300_000)
    usual = threading.stack_size(512 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(Root(worker, game.moves(), ()).search, 0, 245, 0, -1, 0).result()
    finally:
        threading.stack_size(usual)
    assert worker.seldepth == PARAMETERS.max_height


@capped
def test_a_hash_past_a_memory_cap_is_refused_and_play_goes_on(name, adapter, launch):
    engine = launch(name, preexec_fn=cap_memory)
    for style in adapter.styles():
        assert not engine.sync("setoption name Hash value 8", f"setoption name Style value {style}")
        answer = engine.sync("setoption name Hash value 4000")
        assert answer in ([], ["info string error: cannot allocate 4000 MB for Hash"])  # some use none
        lines = engine.go("depth 1 nodes 100")
        assert starting("info depth", lines) == lines[:-1]
        adapter.parse_move(adapter.start(), field(lines[-1], "bestmove"))


@pytest.mark.parametrize(
    ("game", "limit"),
    [("gomoku", None), *(pytest.param(game, cap_memory, marks=capped) for game in ("chess", "gess"))],
)
def test_the_most_threads_give_a_move(launch, game, limit):
    adapter, engine = load(game), launch(game, "--option", "Threads=256", preexec_fn=limit)
    for limits in ("depth 1", "movetime 20", "wtime 0 btime 0"):
        lines = engine.go(limits)
        assert starting("info depth", lines) == lines[:-1]
        adapter.parse_move(adapter.start(), field(lines[-1], "bestmove"))
