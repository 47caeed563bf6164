"""An engine's command line, and the life of its process."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from plyworks.engines.core.errors import InputError
from plyworks.protocol import VERSION
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.dialect import Dialect
from plyworks.protocol.gtp import Gtp
from plyworks.protocol.lines import read_lines, send
from plyworks.protocol.server import Server, describe
from plyworks.protocol.session import Session
from plyworks.protocol.ugi import Ugi

BAD_ARGUMENTS = 2


class Mode(NamedTuple):
    """An argument that makes the engine do something other than read stdin."""

    flag: str  # "--connect"
    metavar: str  # a word for each value: "HOST:PORT"
    help: str
    run: Callable[..., int]  # takes the session and values, and gives the exit status; InputError gives 2


def main(
    adapter: type[Adapter[Any]],
    dialects: Sequence[type[Dialect]] = (Ugi, Gtp),
    *,
    forced: type[Dialect] | None = None,
    modes: Sequence[Mode] = (),
) -> NoReturn:
    """Runs an engine. The first dialect serves the shell until a line selects one; `forced` needs no line."""
    if not sys.stdout:  # it was closed before the start
        os._exit(0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.0005)  # the input thread must get in soon while a style runs in Python
    session = Session(adapter())
    speakers = {kind.name: kind(session, send) for kind in ([forced] if forced else dialects)}
    chosen = speakers[forced.name] if forced else None
    if sys.argv[1:]:
        status = _run_arguments(session, speakers, chosen, modes)
    else:
        Server(list(speakers.values()), chosen).serve(read_lines())
        status = 0
    sys.stdout.flush()
    os._exit(status)  # the input thread may be inside a read, and large tables are slow to free


def _run_arguments(
    session: Session, speakers: dict[str, Dialect], chosen: Dialect | None, modes: Sequence[Mode]
) -> int:
    from argparse import ArgumentParser  # hosts pass no arguments, and do not wait for this import

    title = f"Plyworks {session.adapter.title}"
    parser = ArgumentParser(
        f"plyworks-{session.adapter.name}",
        description=f"{title}. It speaks {', '.join(speakers)} on stdin and stdout.",
        epilog="Options: " + ", ".join(option.name for option in session.options) + ".",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{title} {VERSION}")
    parser.add_argument("--protocol", type=str.lower, choices=speakers, help="default: the first command's")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="set an option")
    for mode in modes:
        names = tuple(mode.metavar.split())
        parser.add_argument(mode.flag, dest=mode.flag, nargs=len(names), metavar=names, help=mode.help)
    parser.add_argument("words", nargs="*", metavar="COMMAND", help="run one command, such as: go depth 8")
    arguments = parser.parse_intermixed_args()
    command = " ".join(arguments.words).strip()
    try:
        for setting in arguments.option:
            name, _, value = setting.partition("=")
            session.set_option(name, value.strip())
        for mode in modes:
            if values := getattr(arguments, mode.flag):
                if command or arguments.protocol:
                    raise InputError(f"{mode.flag} takes no command and no protocol")
                return mode.run(session, *values)
    except (InputError, MemoryError) as error:
        parser.error(describe(error))

    chosen = speakers.get(arguments.protocol, chosen)
    if command in speakers and speakers[command].forced_by_name:
        chosen, command = speakers[command], ""
    engine = Server(list(speakers.values()), chosen)
    if command and engine.dialect_for(command) is None:
        parser.error(describe(InputError(f"unknown command '{command}'")))
    engine.serve([(command, True)] if command else read_lines())
    return BAD_ARGUMENTS if command and engine.refusals else 0
