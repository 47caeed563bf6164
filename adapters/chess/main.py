"""The `plyworks-chess` process."""

from plyworks.adapters.chess.adapter import ADAPTER
from plyworks.protocol import cli
from plyworks.protocol.uci import Uci
from plyworks.protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Uci, Ugi))


if __name__ == "__main__":
    main()
