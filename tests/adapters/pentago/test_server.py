"""--connect, against a scripted server on loopback."""

import re
import socket
from contextlib import suppress
from random import Random

import pytest

from plyworks.adapters.pentago.server import Client, ServerError, read_lines
from plyworks.protocol.session import Session
from tests.contract.test_fuzz import mutate
from tests.games import SCALE, load
from tests.process import PATIENCE, run


@pytest.fixture
def connected(launch):
    """An engine, and the server's end of its connection, after the greeting."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        engine = launch("pentago", "--connect", address, "--option", "Move Time=20")
        link, _ = listener.accept()
    link.settimeout(PATIENCE)
    with link, link.makefile("rw") as stream:
        assert stream.readline() == "START Plyworks\n"

        def say(*lines, hang_up=False):
            link.sendall("".join(f"{line}\r\n" for line in lines).encode())
            if hang_up:
                link.shutdown(socket.SHUT_WR)

        yield engine, say, stream


def test_it_follows_the_echoed_moves_and_wins(connected):
    engine, say, stream = connected
    say("START Player-0 Plyworks", "PLAY Player-0")
    assert re.fullmatch(r"[0-5] [0-5] [TB][LR] [TB][LR] 0\n", stream.readline())
    for column in range(1, 5):  # the server has replaced that move, as it does a late one
        say(f"0 {column} BL BR 0", f"{1 + column % 2} {column} BR BL 1")
    say("PLAY Player-0")
    move = stream.readline().strip()
    assert move in ("0 0 BL BR 0", "0 5 BL BR 0")
    say(move, "GAMEOVER WINNER 0")
    lines = engine.finish()
    assert lines[1:4] == ["Playing White", "1. White b6-bl-br", "2. Black b4-bl-br"]
    assert lines[-1] == "Game over: White wins"


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("DRAW", "draw"),
        ("TIMEOUT WINNER 1", "Black wins (TIMEOUT)"),
        ("USER CANCEL UNDECIDED", "undecided (USER CANCEL)"),
        ("CANCELLED 1", "cancelled"),
    ],
)
def test_endings(connected, ending, text):
    engine, say, _ = connected
    say("START Player-1 Plyworks", f"GAMEOVER {ending}")
    assert engine.finish()[-1] == f"Game over: {text}"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "closed the connection before the game ended"),
        (["0 0 BL BR 0", "0 0 BL BR 1"], "a6 is occupied"),
        (["6 0 BL BR 0"], "not a move by White"),
        (["PLAY Player-1"], "a move that Black does not have"),
        (["x" * 5000], "a line of more than 4096 bytes"),
    ],
)
def test_a_broken_game_gets_a_clear_message(connected, lines, cause):
    engine, say, _ = connected
    say("START Player-1 Plyworks", *lines, hang_up=True)
    assert engine.child.wait(PATIENCE) == 1
    assert re.match(f"error: 127.0.0.1:.*{cause}", engine.rest()[-1])


def test_a_refused_connection_gets_a_clear_message():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        result = run("pentago", "--connect", address)
    assert result.returncode == 1
    assert result.stderr.decode().startswith(f"error: cannot connect to {address}: ")


@pytest.mark.parametrize("address", ["8123", "127.0.0.1:", "127.0.0.1:70000"])
def test_a_bad_address_is_a_bad_argument(address):
    result = run("pentago", "--connect", address)
    assert result.returncode == 2 and b"HOST:PORT" in result.stderr


def test_mangled_lines_end_a_game_with_a_message(capsys):
    random, session, plies = Random(1), Session(load("pentago")), set()
    session.set_option("Style", "random")
    script = ["START Player-0 Plyworks"]
    for column in range(5):
        script += ["PLAY Player-0", f"0 {column} BL BR 0", f"{1 + column % 2} {column} BR BL 1"]
    script[-1] = "GAMEOVER TIMEOUT WINNER 0"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for _ in range(100 * SCALE):
            lines = [mutate(random, line, script) if random.random() < 0.15 else line for line in script]
            session.new_game()
            with socket.create_connection(listener.getsockname()) as link, listener.accept()[0] as server:
                server.sendall("\n".join(lines).encode(errors="surrogateescape"))
                server.shutdown(socket.SHUT_WR)
                with link.makefile("rb") as stream, suppress(ServerError):
                    Client(session, link).play(read_lines(stream))
            plies.add(session.game.ply)
            assert capsys.readouterr().out.replace("\n", "").isprintable()
    assert plies >= {0, 9}
