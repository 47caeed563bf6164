"""plyworks-chomp."""

from plyworks.adapters.chomp.adapter import ADAPTER
from plyworks.protocol import cli


def main() -> None:
    cli.main(ADAPTER)


if __name__ == "__main__":
    main()
