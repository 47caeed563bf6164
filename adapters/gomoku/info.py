"""What a Gomocup manager's INFO lines ask for: the rule, and limits on time, search and memory."""

from dataclasses import dataclass, replace

from plyworks.engines.core.errors import InputError
from plyworks.engines.core.player import Limits
from plyworks.engines.gomoku.variant import Rule
from plyworks.protocol.dialect import parse_int
from plyworks.protocol.go import MAX_DEPTH
from plyworks.protocol.search import Request

RULES = {
    0: Rule.FREESTYLE,
    1: Rule.STANDARD,
    4: Rule.RENJU,
    5: Rule.RENJU,
    8: Rule.CARO_OVERLINE,
    9: Rule.CARO,
}
TIME_KEYS = ("timeout_turn", "timeout_match", "time_left")
LIMIT_KEYS = (*TIME_KEYS, "max_depth", "max_node", "max_memory")

UNLIMITED_MS = 2**31 - 1
TURN_SHARE = 0.95  # of timeout_turn: a manager's clock also runs while lines travel
PROCESS_MB = 24  # everything but the hash table and the threads
THREAD_MB = 3
HASH_MB_A_SECOND = 16
MAX_HASH_MB = 256


def parse_rule(text: str) -> Rule:
    bits = parse_int(text, "rule")
    if bits not in RULES:
        raise InputError(f"rule {text} is not supported: use 0, 1, 4, 8 or 9")
    return RULES[bits]


@dataclass(frozen=True)
class Allowance:
    """The manager's limits in its own units, milliseconds and bytes. None where it has given none."""

    timeout_turn: int | None = None
    timeout_match: int | None = None
    time_left: int | None = None
    max_depth: int | None = None
    max_node: int | None = None
    max_memory: int | None = None
    time_increment: int = 0  # only Yixin-Board gives it

    def given(self, key: str, text: str) -> "Allowance":
        """With a new value for one of the fields."""
        value = parse_int(text, key) if key == "time_left" else parse_int(text, key, 0)
        return replace(self, **{key: value})

    def clock(self) -> int | None:
        """The milliseconds left for the game, if it has a limit."""
        left = self.timeout_match if self.time_left is None else self.time_left
        return None if self.timeout_match == 0 or left is None or left >= UNLIMITED_MS else left

    def after(self, seconds: float) -> "Allowance":
        """Keeps the game's clock, for a manager that does not send it before each move."""
        left = self.clock()
        return self if left is None else replace(self, time_left=left - int(seconds * 1000) - 1)

    def request(self, spent: float) -> Request:
        """A search for a move on which `spent` seconds have already gone."""
        turn, left = self.timeout_turn, self.clock()
        return Request(
            Limits(min(self.max_depth or 0, MAX_DEPTH) or None, self.max_node or None),
            move_time=None if turn is None else max(TURN_SHARE * turn / 1000 - spent, 0.0),
            remaining=None if left is None else left / 1000 - spent,
            increment=self.time_increment / 1000,
        )

    def useful_hash_mb(self) -> int:
        """The table that one move can fill."""
        times = [self.timeout_turn, self.timeout_match // 20 if self.timeout_match else None]
        milliseconds = min((time for time in times if time is not None), default=0)
        return min(HASH_MB_A_SECOND * milliseconds // 1000, MAX_HASH_MB)

    def fit_hash_mb(self, wanted: int, threads: int) -> int:
        """As much of a table as max_memory leaves room for."""
        if not self.max_memory:
            return wanted
        others = PROCESS_MB + THREAD_MB * threads
        if self.max_memory >> 20 <= others:
            raise InputError(f"max_memory {self.max_memory} is too small: the engine needs {others + 1} MB")
        return min(wanted, (self.max_memory >> 20) - others)
