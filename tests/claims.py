"""Takes the wins and losses that `best` claims, and puts them to a search that prunes nothing."""

import sys
from collections import Counter
from itertools import count
from random import Random

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.core.root import Root
from plyworks.engines.core.tt import TranspositionTable
from plyworks.engines.core.worker import Worker
from tests.games import load, variants


def last_report(player, game, **limits):
    reports = []
    player.choose(game, Limits(**limits), Clock(), reports.append)
    return reports[-1]


def best_player(adapter):
    player = adapter.styles()["best"]()
    player.configure(Settings(hash_mb=2, seed=1))
    return player


def dense_start(adapter, random):
    """Random moves, of those that a search would try, until the game is well on."""
    game = adapter.start()
    for _ in range(random.randrange(4, 40)):
        if game.result() is Result.NONE:
            game.play(random.choice(game.root_moves()))
    return game


def claims(adapter, seed, nodes):
    """The first four claims in a game from a dense start. The table is kept throughout."""
    game, player, left, score = dense_start(adapter, Random(seed)), best_player(adapter), 4, 0
    while left and game.result() is Result.NONE and len(game.history) < 400:
        is_decided = abs(score) > 300  # until then, a quick search will do
        report = last_report(player, game, nodes=nodes if is_decided else nodes // 10)
        score = report.score if report.mate is None else 1000
        if report.mate is not None and is_decided:
            left -= 1
            yield game, report
        if report.mate is None or is_decided:
            game.play(report.pv[0])


def exhaustive_win(game, plies, nodes):
    """Whether the mover wins within so many plies, trying every legal move; None if the nodes run out."""
    worker = Worker(SearchParameters(continuation_size=768), game.max_moves)
    worker.begin(game.copy(), TranspositionTable(2), Clock(), nodes)
    found = Root(worker, game.moves(), ()).prove_win(plies)
    return True if found else None if worker.aborted else False


def holds(game, report, nodes):
    """True if a search without pruning confirms the claim, False if it refutes it, and None if neither."""
    verdict = exhaustive_verdict(game, report, nodes)
    if verdict is None:
        contrary = last_report(AlphaBeta(SearchParameters(continuation_size=768)), game, nodes=nodes).mate
        return False if contrary is not None and (contrary > 0) != (report.mate > 0) else None
    return verdict


def exhaustive_verdict(game, report, nodes):
    if report.mate > 0:
        return exhaustive_win(game, report.mate, nodes)
    verdicts, moves = [], game.moves()
    for move in moves:
        game.play(move)
        if game.result() is Result.NONE:
            verdicts.append(exhaustive_win(game, -report.mate - 1, nodes // len(moves)))
        else:
            verdicts.append(game.result().points(game.turn) == 1)
        game.undo()
    return False if False in verdicts else None if None in verdicts else True


def brute_force(game, plies, known):
    """1 if the mover wins within so many plies by the plain rules, -1 if it loses within them, else 0."""
    if game.result() is not Result.NONE:
        return int(2 * game.result().points(game.turn) - 1)
    key = (game.key, game.countdown, plies)
    if plies and key not in known:
        best = -1
        for move in game.moves():
            game.play(move)
            best = max(best, -brute_force(game, plies - 1, known))
            game.undo()
            if best == 1:
                break
        known[key] = best
    return known.get(key, 0)


def count_verdicts(name, wanted):
    """The large run in docs/search.md: python -m tests.claims GAME. The game's rules take turns."""
    adapters, verdicts = (
        [each for each in variants(name) if each.values.get("Rule")] or [load(name)],
        Counter(),
    )
    for seed in count():
        adapter = adapters[seed % len(adapters)]
        for game, report in claims(adapter, seed, 10_000):
            verdicts[verdict := holds(game, report, 100_000)] += 1
            if verdict is False:
                print("refuted:", adapter.format_position(game), report)
            if verdicts.total() == wanted:
                return verdicts


if __name__ == "__main__":
    print(sys.argv[1], count_verdicts(sys.argv[1], 2000))
