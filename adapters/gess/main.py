"""The Gess engine's process."""

from adapters.gess.adapter import ADAPTER
from protocol import cli


def main() -> None:
    cli.main(ADAPTER)


if __name__ == "__main__":
    main()
