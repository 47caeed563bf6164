"""The command line of `plyworks web`."""

import argparse
import errno
import socket
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread

import uvicorn

from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between
from plyworks.arena.web.app import MAX_BYTES, create_app

HOST = "127.0.0.1"
PORT = 8642  # fixed, since the browser keeps games by address


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="plyworks web", description="Play and watch games in the browser.")
    parser.add_argument("game", nargs="?", choices=GAMES, help="the game to open (default: the last one)")
    parser.add_argument(
        "--port", type=between(int, 0, 65535), default=PORT, help=f"default {PORT}; 0 takes a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    arguments = parser.parse_args(argv)
    with _listen(arguments.port) as listener, suppress(KeyboardInterrupt):
        address = (
            f"http://{HOST}:{listener.getsockname()[1]}/{'#' + arguments.game if arguments.game else ''}"
        )
        print(f"Plyworks is at {address} (Ctrl-C stops it)", flush=True)
        if not arguments.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(
            create_app(),
            ws="websockets-sansio",
            ws_max_size=MAX_BYTES,
            lifespan="off",
            log_level="warning",
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise OSError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each answer waits 40 ms for an ACK
    return listener
