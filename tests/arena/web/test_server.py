"""The server, without a browser."""

import errno
import json
import os
import random
import signal
import subprocess

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from plyworks.adapters.registry import GAMES
from plyworks.arena.web import api, app, main
from tests.arena.seventh import PLYWORKS, environment
from tests.arena.web.drivers import Server, eventually

LONG_SEARCH = {"id": 1, "game": "checkers", "player": {"style": "material", "seconds": 600}}


def engines_socket(server, **details):
    return connect(f"ws://127.0.0.1:{server.port}/api/engines", proxy=None, **details)


def ask(socket, message):
    """The answer that ends the search."""
    socket.send(json.dumps(message))
    while "info" in (answer := json.loads(socket.recv(timeout=30))) or answer["id"] != message["id"]:
        pass
    return answer


@pytest.mark.parametrize("path", ["/", "/js/app.js", "/api/games"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(server, path, headers):
    assert server.request(path, **headers)[0] == 403


def test_its_own_names_are_served(server):
    host = f"localhost:{server.port}"
    assert server.request("/", Host=host, Origin=f"http://{host}")[0] == 200


def test_a_foreign_page_gets_no_engines(server):
    with pytest.raises(InvalidStatus, match="403"), engines_socket(server, origin="http://example.test"):
        pass


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"not json", "JSON object"),
        (b"[1]", "JSON object"),
        ({"game": "echo hello"}, "no game called"),
        ({"game": "chess", "options": {"SyzygyPath": "tables"}}, "no option 'SyzygyPath'"),
        ({"game": "chomp", "options": {"Rows": "99"}}, "from 1 to 26"),
        ({"game": "chomp", "start": "7,7 1\nquit"}, "row lengths"),
        ({"game": "chomp", "moves": [3]}, "each of 'moves'"),
        ({"game": "chomp", "moves": ["b2", "c3"]}, "ply 2 (c3)"),
        ({"game": "chomp", "cursor": 1}, "no position after 1"),
        ({"game": "chomp", "moves": ["a1"], "play": "a1"}, "the game is over"),
    ],
)
def test_a_bad_request_names_its_cause(server, body, cause):
    status, text = server.request("/api/view", body)
    assert status == 400
    assert cause in text


def test_a_file_past_the_limit_is_refused(server):
    status, text = server.request("/api/load?game=chess", b" " * ((2 << 20) + 1))
    assert (status, "2 MiB" in text) == (413, True)


@pytest.mark.parametrize("game", [*GAMES, "toy"])
def test_random_play_survives_saving_and_loading(server, game):
    chance, moves = random.Random(6), []
    while (view := server.request("/api/view", {"game": game, "moves": moves})[1])["legal"] and len(
        moves
    ) < 12:
        move = chance.choice(view["legal"])
        rows, columns = len(view["cells"]), len(view["cells"][0])
        assert all(0 <= column < columns and 0 <= row < rows for column, row in move["clicks"])
        moves.append(move["move"])
    nodes = [{"move": move, "parent": ply - 1} for ply, move in enumerate(["", *moves])]
    saved = server.request("/api/save", {"game": game, "nodes": nodes})[1]
    loaded = server.request(f"/api/load?game=chomp&name={saved['name']}", saved["text"].encode())[1]
    opened = server.request("/api/open", {"game": loaded["game"], "file": {"text": loaded["text"]}})[1]
    assert (loaded["game"], [node["move"] for node in opened["nodes"][1:]]) == (game, moves)


def test_a_style_is_never_a_command(server):
    with engines_socket(server) as socket:
        answer = ask(socket, {"id": 1, "game": "chomp", "player": {"style": "echo hello"}})
    assert "has the styles best, symmetry, random" in answer["error"]


def test_analysis_past_its_limits_is_refused(server):
    with engines_socket(server) as socket:
        answer = ask(socket, {"id": 1, "game": "chomp", "analysis": {"lines": 6}})
    assert answer["error"] == "'lines' is from 1 to 5, not 6"


def test_scores_are_the_first_players(server):
    with engines_socket(server) as socket:
        socket.send(json.dumps({"game": "checkers", "start": "W:W21-32:B1-4", "player": {"seconds": 0.05}}))
        assert json.loads(socket.recv(timeout=30))["info"]["score"] < -200


def test_an_engine_keeps_within_its_clock(server):
    with engines_socket(server) as socket:
        assert ask(socket, LONG_SEARCH | {"clock": 1, "increment": 0})["move"]


def test_a_search_gives_way_to_the_next_and_a_dead_engine_is_replaced(server):
    eventually(lambda: not server.engines())
    quick = {"game": "checkers", "moves": ["11-15", "22-18"], "player": {"style": "random"}}
    with engines_socket(server) as socket:
        for _ in range(5):
            socket.send(json.dumps(LONG_SEARCH))
        assert ask(socket, {"id": 2, **quick})["move"] == "15x22"
        os.kill(server.engines()[0], signal.SIGTERM)
        assert "the engine exited" in ask(socket, {"id": 3, **quick})["error"]
        assert ask(socket, {"id": 4, **quick})["move"] == "15x22"
        socket.send(json.dumps(LONG_SEARCH))
        socket.recv(timeout=30)
    eventually(lambda: not server.engines())


def test_ctrl_c_ends_the_server_and_its_engines_quietly():
    with Server() as own, engines_socket(own) as socket:
        socket.send(json.dumps(LONG_SEARCH))
        socket.recv(timeout=30)
        (engine,) = own.engines()
        own.process.send_signal(signal.SIGINT)
        assert own.process.wait(20) == 0
    assert not os.path.exists(f"/proc/{engine}")


def test_a_taken_port_is_explained(server):
    command = [*PLYWORKS, "web", "--no-browser", "--port", str(server.port)]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=30)
    assert done.returncode == 1
    assert "another program is using it; choose another with --port" in done.stderr


def test_a_refused_port_is_explained_in_the_systems_words(monkeypatch):
    """The C library has no text for the numbers of Windows's socket errors."""

    def refuse(address):
        raise OSError(10013, "An attempt was made to access a socket in a forbidden way")

    monkeypatch.setattr(main.socket, "create_server", refuse)
    with pytest.raises(OSError, match="port 8642: An attempt was made"):
        main.main(["--no-browser"])


def test_a_name_that_no_file_can_have_is_not_found(server, monkeypatch):
    assert server.request("/a%3Fb")[0] == 404
    files = app.PageFiles(directory=api.STATIC)

    def stat_on_windows(path):
        raise OSError(errno.EINVAL, "The filename, directory name, or volume label syntax is incorrect")

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", stat_on_windows)
        found = files.lookup_path("a?b")
    assert found == ("", None)
