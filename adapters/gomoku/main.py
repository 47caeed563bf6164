"""The gomoku engine processes."""

from adapters.gomoku.adapter import ADAPTER
from adapters.gomoku.gomocup import Gomocup
from protocol import cli
from protocol.gtp import Gtp
from protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Ugi, Gtp, Gomocup))


def pbrain() -> None:
    """`pbrain-plyworks`, which speaks Gomocup alone."""
    cli.main(ADAPTER, forced=Gomocup)


if __name__ == "__main__":
    main()
