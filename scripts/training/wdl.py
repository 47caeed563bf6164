"""Fits chess's EVEN_SCORE and SPREAD to self-play by this build: python -m scripts.training.wdl GAMES.pgn"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from plyworks.engines.chess.centipawns import EVEN_SCORE
from scripts.training.shards import Array

POINTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


def samples(path: Path) -> Iterator[tuple[float, float, int]]:
    """Each mover's pawns, the board's fullness and the result. A move's comment starts with its score."""
    with path.open(encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for node in game.mainline() if game.headers["Result"] in POINTS else ():
                if score := re.match(r"[+-]?\d+\.\d+(?=/)", "".join(node.comments)):
                    result = POINTS[game.headers["Result"]] * (1 if board.turn == chess.WHITE else -1)
                    yield float(score[0]), (board.piece_count() - 2) / 30, result
                board.push(node.move)


def main() -> None:
    pawns, fullness, results = np.array(list(samples(Path(sys.argv[1])))).T
    scores = pawns * np.interp(fullness, (0, 1), EVEN_SCORE)

    def surprise(model: Array) -> float:
        even, spread = (np.interp(fullness, (0, 1), ends) for ends in (model[:2], model[2:]))
        win, loss = (expit(100 * (sign * scores / even - 1) / spread) for sign in (1, -1))
        return float(-np.log(np.choose(results.astype(int) + 1, [loss, 1 - win - loss, win]) + 1e-3).mean())

    best = minimize(surprise, (100, 100, 50, 50), method="Nelder-Mead", bounds=[(15, 1000)] * 4)
    print("EVEN_SCORE = ({:.0f}, {:.0f})\nSPREAD = ({:.0f}, {:.0f})".format(*best.x))
    print(f"# {len(scores)} positions, log loss {best.fun:.3f}")


if __name__ == "__main__":
    main()
