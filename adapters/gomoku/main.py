"""The gomoku engine processes."""

from plyworks.adapters.gomoku.adapter import ADAPTER
from plyworks.adapters.gomoku.yixin import Yixin
from plyworks.protocol import cli
from plyworks.protocol.gtp import Gtp
from plyworks.protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Ugi, Gtp, Yixin))


def pbrain() -> None:
    """`pbrain-plyworks`, which speaks Gomocup alone."""
    cli.main(ADAPTER, forced=Yixin)


if __name__ == "__main__":
    main()
