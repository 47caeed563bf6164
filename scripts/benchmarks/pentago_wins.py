"""Pentago Swap's `best` as White, at 1 s a move on default options. It must report a win at every move.

Run as `python -m scripts.benchmarks.pentago_wins FIRST END`. Each game is a line of JSON.
"""

import json
from argparse import ArgumentParser
from random import Random

from plyworks.adapters.pentago.adapter import ADAPTER
from plyworks.engines.core.result import Result
from plyworks.launch import start_engine
from plyworks.protocol.client import EngineClient, Go

STYLES = ("best", "mcts", "random")
OPPONENTS = (*STYLES, "mixed")  # the last draws a style for each move
MOST_RANDOM_MOVES = 3  # with which Black begins, so that games differ


def play(number: int, white: EngineClient, blacks: dict[str, EngineClient], black_seconds: float) -> bool:
    adapter, random = ADAPTER(), Random(number)
    opponent, random_plies = OPPONENTS[number % len(OPPONENTS)], 2 * random.randint(0, MOST_RANDOM_MOVES)
    game = adapter.start()
    moves: list[str] = []
    unproved: list[int] = []
    for engine in (white, *blacks.values()):
        engine.new_game()
    while game.result() is Result.NONE:
        if game.turn == 0:
            answer = white.search(None, moves, Go(movetime=1))
            unproved += [] if (answer.info.mate or 0) > 0 else [len(moves)]
        else:
            style = random.choice(STYLES) if opponent == "mixed" else opponent
            black = blacks["random" if len(moves) < random_plies else style]
            answer = black.search(None, moves, Go(movetime=black_seconds))
        moves.append(str(answer.move))
        game.play(adapter.parse_move(game, moves[-1]))
    won = game.result() is Result.P1_WIN
    record = {"game": number, "black": opponent, "won": won, "unproved": unproved, "moves": " ".join(moves)}
    print(json.dumps(record), flush=True)
    return won and not unproved


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("end", type=int)
    parser.add_argument("--black-seconds", type=float, default=0.1)
    args = parser.parse_args()
    with (
        start_engine("pentago") as white,
        start_engine("pentago") as best,
        start_engine("pentago", {"Style": "mcts"}) as mcts,
        start_engine("pentago", {"Style": "random"}) as random,
    ):
        blacks = dict(zip(STYLES, (best, mcts, random), strict=True))
        passed = [play(number, white, blacks, args.black_seconds) for number in range(args.first, args.end)]
    raise SystemExit(
        0 if all(passed) else f"{passed.count(False)} games were not won with a proof at every move"
    )


if __name__ == "__main__":
    main()
