"""Elo and the sequential probability ratio test, from the scores of game pairs.

The test is the generalised one of Michel Van den Bergh, on the five outcomes of a pair.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, log, log10, nan, sqrt
from statistics import NormalDist
from typing import Literal

Model = Literal["normalized", "logistic"]

SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)  # a pair's points, as a share of both games
Z95 = NormalDist().inv_cdf(0.975)
NELO_PER_SIGMA = 800 / log(10) / sqrt(2)  # for a pair's deviation
UNSEEN = 1e-3  # the count given to an outcome that has not occurred


@dataclass(frozen=True)
class Estimate:
    """A's strength over B's. A figure that the games do not bound is infinite, or not a number."""

    elo: float = nan
    low: float = nan  # the 95% interval
    high: float = nan
    nelo: float = nan
    nelo_error: float = nan
    superiority: float = nan  # the chance that A is the stronger

    @property
    def error(self) -> float:
        return (self.high - self.low) / 2


def estimate(pairs: Sequence[int]) -> Estimate:
    """`pairs` counts those in which A made 0, 0.5, 1, 1.5 and 2 points."""
    count = sum(pairs)
    if not count:
        return Estimate()
    mean, deviation = _moments([number / count for number in pairs])
    if not deviation:
        return Estimate(_elo(mean))
    spread = deviation / sqrt(count)
    return Estimate(
        elo=_elo(mean),
        low=_elo(mean - Z95 * spread),
        high=_elo(mean + Z95 * spread),
        nelo=(mean - 0.5) / deviation * NELO_PER_SIGMA,
        nelo_error=Z95 / sqrt(count) * NELO_PER_SIGMA,
        superiority=NormalDist().cdf((mean - 0.5) / spread),
    )


@dataclass(frozen=True)
class Sprt:
    """Tests whether A is `elo1` stronger (H1), against only `elo0` (H0)."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    model: Model = "normalized"

    @property
    def bounds(self) -> tuple[float, float]:
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Sequence[int]) -> float:
        """The log-likelihood ratio of the likeliest distributions under H1 and under H0."""
        if not any(pairs):
            return 0.0
        counts = [count or UNSEEN for count in pairs]
        seen = [count / sum(counts) for count in counts]
        fit = _fit_normalized if self.model == "normalized" else _fit_logistic
        rows = zip(counts, fit(seen, self.elo1), fit(seen, self.elo0), strict=True)
        return sum(count * log(under_h1 / under_h0) for count, under_h1, under_h0 in rows)

    def verdict(self, llr: float) -> str | None:
        lower, upper = self.bounds
        return "H1" if llr >= upper else "H0" if llr <= lower else None


def _elo(score: float) -> float:
    return -inf if score <= 0 else inf if score >= 1 else 400 * log10(score / (1 - score))


def _moments(shares: Sequence[float]) -> tuple[float, float]:
    """The mean and the standard deviation of a pair's score."""
    mean = sum(share * score for share, score in zip(shares, SCORES, strict=True))
    return mean, sqrt(sum(share * (score - mean) ** 2 for share, score in zip(shares, SCORES, strict=True)))


def _fit_logistic(seen: list[float], elo: float) -> list[float]:
    expected = 1 / (1 + 10 ** (-elo / 400))
    return _likeliest(seen, [score - expected for score in SCORES])


def _fit_normalized(seen: list[float], nelo: float) -> list[float]:
    """The constraint mean - 1/2 = t * deviation is not linear, so it is linearised round each estimate."""
    t = nelo / NELO_PER_SIGMA
    shares = [1 / len(SCORES)] * len(SCORES)
    for _ in range(50):
        mean, deviation = _moments(shares)
        excess = [score - 0.5 - t / 2 * (deviation + (score - mean) ** 2 / deviation) for score in SCORES]
        earlier, shares = shares, _likeliest(seen, excess)
        if all(abs(new - old) < 1e-9 for new, old in zip(shares, earlier, strict=True)):
            break
    return shares


def _likeliest(seen: list[float], excess: list[float]) -> list[float]:
    """The distribution that best explains `seen`, among those under which `excess` averages 0."""
    terms = list(zip(seen, excess, strict=True))
    multiplier = _root(
        lambda x: sum(p * e / (1 + x * e) for p, e in terms), -1 / max(excess), -1 / min(excess)
    )
    return [p / (1 + multiplier * e) for p, e in terms]


def _root(falling: Callable[[float], float], low: float, high: float) -> float:
    for _ in range(48):
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return (low + high) / 2
