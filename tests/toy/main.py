"""The engine's process."""

from plyworks.protocol import cli
from tests.toy.adapter import ADAPTER


def main() -> None:
    cli.main(ADAPTER)


if __name__ == "__main__":
    main()
