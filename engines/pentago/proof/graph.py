"""Proof-number search over the opening. It only chooses what the solver examines next.

A position is a leaf if the solver wins it within its nodes. Otherwise it is open, and is won by any
candidate move whose replies are all won. A cost estimates how many positions are still to be examined.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from plyworks.engines.pentago.book import Entry
from plyworks.engines.pentago.proof.leaves import Finding
from plyworks.engines.pentago.proof.positions import game_of, goals

DOUBLING_SCORE = 60  # a candidate that scores this much less than the best is taken to cost twice as much
MAX_DOUBLINGS = 20
REPLIES = 180  # about as many as Black has
SAMPLE = 24  # replies of one move that are examined before the costs are reckoned again


class Candidate(NamedTuple):
    move: int
    weight: float
    replies: Sequence[int]


class ProofGraph:
    """All that it knows follows from the findings, in whatever order they come."""

    def __init__(self, roots: Sequence[int]) -> None:
        self.roots = roots
        self.findings: dict[int, Finding] = {}
        self.examined: Counter[int] = Counter()  # by the number of stones
        self.opened: Counter[int] = Counter()
        self._candidates: dict[int, list[Candidate]] = {}
        self._choices: dict[int, Candidate] = {}  # the cheapest, for each open position
        self._settled: dict[int, float] = {}  # the costs that are final: 0 or infinite
        self._costs: dict[int, float] = {}
        self._guesses: dict[int, float] = {}

    def add(self, finding: Finding) -> None:
        self.findings[finding.key] = finding
        self.examined[finding.key.bit_count()] += 1
        if finding.win or not finding.candidates:
            self._settled[finding.key] = 0 if finding.win else inf
        else:
            self.opened[finding.key.bit_count()] += 1

    def update(self) -> float:
        """Reckons the costs, and returns the roots': 0 once they are won, infinite when no move is left."""
        self._costs = dict(self._settled)
        for stones in range(36, -1, -1):
            share = self.opened[stones] / max(self.examined[stones], 1)
            self._guesses[stones] = 1 + share * REPLIES * self._guesses.get(stones + 2, 1)
        return self._total(self.roots, 1)

    def _total(self, keys: Sequence[int], weight: float) -> float:
        costs = self._costs
        return weight * sum([costs[key] if key in costs else self._cost(key) for key in keys])

    def _cost(self, key: int) -> float:
        if key not in self.findings:
            self._costs[key] = self._guesses[key.bit_count()]
            return self._costs[key]
        least = inf
        for candidate in self._candidates_of(key):
            if (cost := self._total(candidate.replies, candidate.weight)) < least:
                least, self._choices[key] = cost, candidate
            if not least:
                break
        if least in (0, inf):
            self._settled[key] = least
            del self._candidates[key]
        self._costs[key] = least
        return least

    def _candidates_of(self, key: int) -> list[Candidate]:
        if key not in self._candidates:
            game, scored = game_of(key), self.findings[key].candidates
            self._candidates[key] = []
            for move, score in scored:
                game.play(move)
                if (replies := goals(game)) is not None:
                    weight = 2 ** min((scored[0][1] - score) / DOUBLING_SCORE, MAX_DOUBLINGS)
                    self._candidates[key].append(Candidate(move, weight, replies))
                game.undo()
        return self._candidates[key]

    def won(self) -> Counter[int]:
        """How many positions are proved, by the number of stones."""
        return Counter(key.bit_count() for key, cost in self._settled.items() if cost == 0)

    def frontier(self) -> Iterator[int]:
        """After `update`: the positions of the cheapest proof that are worth examining next."""
        return self._frontier(self.roots, set())

    def _frontier(self, keys: Sequence[int], seen: set[int]) -> Iterator[int]:
        unexamined = [key for key in keys if key not in self.findings]
        still_open = [] if unexamined else [key for key in keys if self._costs[key]]
        for key in unexamined[:SAMPLE] + sorted(still_open, key=self._costs.__getitem__, reverse=True):
            if key not in seen:
                seen.add(key)
                yield from [key] if unexamined else self._frontier(self._choices[key].replies, seen)

    def entries(self) -> dict[int, Entry]:
        """The book, once the roots are won."""
        book: dict[int, Entry] = {}

        def enter(keys: Iterable[int]) -> None:
            for key in keys:
                if key not in book:
                    win = self.findings[key].win
                    book[key] = Entry(win or self._choices[key].move, is_leaf=bool(win))
                    enter(() if win else self._choices[key].replies)

        enter(self.roots)
        return book
