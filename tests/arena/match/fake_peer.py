"""Engines with the habits of real ones. The argument names the habit."""

import sys
import time
from itertools import count


def gomocup(habit):
    """Fills the board row by row. `drops` is deaf for a moment after each move; `terse` ignores ABOUT."""
    taken, listing, deaf_until = set(), False, 0.0
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if habit == "drops" and time.monotonic() < deaf_until:
            continue
        if word == "START":
            taken = set()
            print("MESSAGE hello\nOK", flush=True)
        elif word == "ABOUT" and habit != "terse":
            print('name="Filler", version="1"', flush=True)
        elif word == "BOARD":
            taken, listing = set(), True
        elif word in ("DONE", "BEGIN", "TURN"):
            taken, listing = taken | {rest}, False
            move = next(spot for n in count() if (spot := f"{n % 15},{n // 15}") not in taken)
            taken.add(move)
            print(f"MESSAGE Speed 12K | Depth 3-4 | Eval -25 | Node 2M\n{move}", flush=True)
            deaf_until = time.monotonic() + 0.03
        elif listing:
            taken.add(word.rpartition(",")[0])


def gtp():
    for line in sys.stdin:
        answer = {"protocol_version": "2", "genmove": "resign"}.get(line.split()[0], "")
        print(f"=====\n= {answer}\n", flush=True)


def slow():
    """Speaks both UGI and UCI, once it has started."""
    time.sleep(0.5)
    for line in sys.stdin:
        print({"ugi": "ugiok", "uci": "uciok", "isready": "readyok"}.get(line.strip(), ""), flush=True)


if __name__ == "__main__":
    {"resigns": gtp, "slow": slow}.get(sys.argv[1], lambda: gomocup(sys.argv[1]))()
