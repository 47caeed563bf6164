"""The checkers engine process."""

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.adapters.checkers.checkerboard.dialect import CheckerBoard
from plyworks.adapters.checkers.hub import Hub
from plyworks.protocol import cli
from plyworks.protocol.gtp import Gtp
from plyworks.protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Ugi, Gtp, Hub, CheckerBoard))


if __name__ == "__main__":
    main()
