"""Fits the chess win-draw-loss model: python -m scripts.training.wdl PLAYER GAMES.pgn

The games are self-play, with fastchess's or Plyworks's comments, which start with the mover's score.
Prints the two constants of adapters/chess/wdl.py.
"""

import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import chess.pgn
import numpy as np

POINTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


def samples(path: Path, player: str) -> Iterator[tuple[float, float, int]]:
    """The score, the board's fullness and the result, for each move of players with that name."""
    with path.open(encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for node in game.mainline() if game.headers["Result"] in POINTS else ():
                side, sign = ("White", 1) if board.turn == chess.WHITE else ("Black", -1)
                score = re.match(r"[+-]?\d+\.\d+(?=/)", "".join(node.comments))
                if score and game.headers[side] == player:
                    yield (
                        100 * float(score[0]),
                        (board.piece_count() - 2) / 30,
                        sign * POINTS[game.headers["Result"]],
                    )
                board.push(node.move)


def main() -> None:
    scores, fullness, results = np.array(list(samples(Path(sys.argv[2]), sys.argv[1]))).T

    def surprise(model: tuple[int, ...]) -> float:
        even, spread = (bare + (full - bare) * fullness for bare, full in (model[:2], model[2:]))
        win, loss = (0.5 + 0.5 * np.tanh((sign * scores - even) / spread / 2) for sign in (1, -1))
        return float(
            -np.log(np.choose(results.astype(int) + 1, [loss, 1 - win - loss, win]).clip(1e-3)).mean()
        )

    best: tuple[int, ...] = (100, 100, 50, 50)
    for step in [16] * 12 + [4] * 6:
        best = min(product(*((max(value - step, 8), value, value + step) for value in best)), key=surprise)
    print(f"EVEN_SCORE = {best[:2]}\nSPREAD = {best[2:]}")
    print(f"# {len(scores)} positions, log loss {surprise(best):.3f}")


if __name__ == "__main__":
    main()
