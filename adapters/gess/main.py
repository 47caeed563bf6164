"""The Gess engine's process."""

from plyworks.adapters.gess.adapter import ADAPTER
from plyworks.protocol import cli


def main() -> None:
    cli.main(ADAPTER)


if __name__ == "__main__":
    main()
