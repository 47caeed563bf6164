"""The checkers engine process."""

from adapters.checkers.adapter import ADAPTER
from adapters.checkers.hub import Hub
from protocol import cli
from protocol.gtp import Gtp
from protocol.ugi import Ugi


def main() -> None:
    cli.main(ADAPTER, (Ugi, Gtp, Hub))


if __name__ == "__main__":
    main()
