"""One side's clock under Canadian byo-yomi, GTP's time system. Times are in seconds."""

from plyworks.protocol.search import Request


class ByoYomi:
    """Main time, then repeated periods of `period` seconds for `stones` moves. No stones means no periods."""

    def __init__(self, main: float, period: float, stones: int) -> None:
        self._period = period
        self._stones = stones if period else 0
        self.set_left(main, 0)

    def set_left(self, seconds: float, stones: int) -> None:
        """No stones means main time."""
        if seconds <= 0 and not stones and self._stones:
            seconds, stones = seconds + self._period, self._stones
        self._left, self._stones_left = seconds, stones

    def request(self) -> Request:
        if self._stones_left:
            return Request(remaining=self._left, moves_to_go=self._stones_left)
        share = self._period / self._stones if self._stones else 0.0
        return Request(remaining=self._left + share, increment=share)

    def charge(self, seconds: float) -> None:
        """Accounts for one move."""
        self.set_left(self._left - seconds, self._stones_left)
        if self._stones_left == 1:
            self.set_left(0 if self._stones else self._left, 0)
        elif self._stones_left:
            self._stones_left -= 1
