"""The files that options name: the network, an opening book and tablebases."""

from pathlib import Path
from typing import TYPE_CHECKING

from plyworks.engines.chess.neural import INPUTS
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.network import Network, shipped_network

if TYPE_CHECKING:
    from plyworks.adapters.chess.book import Book
    from plyworks.engines.chess.syzygy.tablebase import Tablebase


class Resources:
    def __init__(self) -> None:
        self.book: Book | None = None
        self.tablebase: Tablebase | None = None
        self._network: Network | None = None

    @property
    def network(self) -> Network:
        return self._network or shipped_network("chess", INPUTS)

    def open(self, option: str, path: str) -> None:
        """Opens what the option names, if it names a file; "" is the default. A failure changes nothing."""
        try:
            self._open(option, path)
        except OSError as error:
            raise OptionError(f"{option}: cannot read {error.filename or path}: {error.strerror}") from None
        except ValueError as error:
            raise OptionError(f"{option}: cannot use {path}: {error}") from None

    def _open(self, option: str, path: str) -> None:
        # The readers are imported late, to keep start-up short.
        if option == "EvalFile":
            self._network = Network(Path(path), INPUTS) if path else None
        elif option == "BookFile":
            from plyworks.adapters.chess.book import Book

            self.book = Book(Path(path)) if path else None
        elif option == "SyzygyPath":
            from plyworks.engines.chess.syzygy.tablebase import Tablebase

            self.tablebase = Tablebase(path) if path else None
