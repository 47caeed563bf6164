"""The Universal Chess Interface."""

from plyworks.engines.core.result import Result
from plyworks.protocol.search import Choice, Request
from plyworks.protocol.universal import Universal


class Uci(Universal):
    name = "uci"
    no_move = "(none)"

    def mate_distance(self, plies: int) -> int:
        return (plies + 1) // 2 if plies > 0 else plies // 2

    def search(self, request: Request) -> Choice:
        choice = self.session.search(request._replace(past_draws=True), self.report)  # the host claims draws
        if choice.move is None:
            is_draw = self.session.game.result() is Result.DRAW
            self.send(f"info depth 0 score {'cp' if is_draw else 'mate'} 0")
        return choice
