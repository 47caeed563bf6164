"""The checkers engine process."""

from pathlib import Path

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.adapters.checkers.checkerboard.dialect import CheckerBoard
from plyworks.adapters.checkers.hub import Hub
from plyworks.protocol import cli
from plyworks.protocol.gtp import Gtp
from plyworks.protocol.session import Session
from plyworks.protocol.ugi import Ugi


def build_tables(session: Session, pieces: str, folder: str) -> int:
    from plyworks.adapters.checkers import building  # an engine does not wait for this import

    building.build_tables(pieces, Path(folder).expanduser(), session.player.settings.threads)
    return 0


def main() -> None:
    mode = cli.Mode(
        "--build-tables", "PIECES FOLDER", "build endgame tables, on Threads threads", build_tables
    )
    cli.main(ADAPTER, (Ugi, Gtp, Hub, CheckerBoard), modes=[mode])


if __name__ == "__main__":
    main()
