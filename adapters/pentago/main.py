"""plyworks-pentago."""

from plyworks.adapters.pentago.adapter import ADAPTER
from plyworks.protocol import cli
from plyworks.protocol.session import Session


def connect(session: Session, address: str) -> int:
    from plyworks.adapters.pentago import server  # other hosts do not wait for the socket modules

    return server.connect(session, address)


def main() -> None:
    mode = cli.Mode("--connect", "HOST:PORT", "play one game on the Pentago Swap course server", connect)
    cli.main(ADAPTER, modes=[mode])


if __name__ == "__main__":
    main()
