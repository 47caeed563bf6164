"""The Universal Game Interface."""

from plyworks.protocol.search import Choice, Request
from plyworks.protocol.universal import Universal


class Ugi(Universal):
    name = "ugi"
    no_move = "0000"

    def mate_distance(self, plies: int) -> int:
        return plies

    def search(self, request: Request) -> Choice:
        choice = self.session.search(request, self.report)
        return choice if self.session.value("Ponder") else Choice(choice.move)  # cutegames hangs on `ponder`
