"""The `plyworks-chess` process."""

from adapters.chess.adapter import ADAPTER
from protocol import cli
from protocol.uci import Uci
from protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Uci, Ugi))


if __name__ == "__main__":
    main()
