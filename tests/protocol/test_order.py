"""The order of commands around a search, on the toy game."""

import signal
import subprocess
import sys
from time import sleep

import pytest

from tests.process import PATIENCE, command, converse, environment, field, starting

WIN_IN_ONE = "position fen 5/5/w4/3ww/bb1b1 b"
ENDLESS = "go depth 99"


def kinds(lines):
    """The first words, without the search's reports."""
    return [line.split()[0] for line in lines if not line.startswith("info depth")]


def test_a_timed_search_answers_with_no_further_input(launch):
    assert launch("toy").go("movetime 30")[-1].startswith("bestmove")


def test_isready_is_answered_during_a_search_that_goes_on(launch):
    engine = launch("toy")
    engine.send("go infinite", *["isready"] * 200)
    assert kinds(line for _ in range(200) for line in engine.until("readyok")) == ["readyok"] * 200
    assert kinds(engine.sync("stop")) == ["bestmove"]


@pytest.mark.parametrize(
    ("go", "ending"),
    [("go", "stop"), ("go infinite", "stop"), ("go ponder", "stop"), ("go ponder", "ponderhit")],
)
def test_a_solved_open_search_holds_its_move(launch, go, ending):
    engine = launch("toy", "--option", "Move Time=10")
    engine.send(WIN_IN_ONE, go)
    engine.until("info depth")
    sleep(0.05)
    assert kinds(engine.sync()) == []
    engine.send(ending)
    assert engine.until("bestmove")[-1] == "bestmove c1"


def test_ponderhit_does_not_end_an_infinite_search(launch):
    engine = launch("toy")
    engine.send(WIN_IN_ONE, "go ponder infinite", "ponderhit")
    sleep(0.05)
    assert kinds(engine.sync()) == []


def test_ponderhit_belongs_to_the_latest_ponder_search(launch):
    engine = launch("toy")
    engine.send("ponderhit", "go ponder", "go ponder movetime 20", "ponderhit")
    engine.until("bestmove")
    engine.until("bestmove")
    engine.send("go ponder movetime 1")
    sleep(0.05)
    assert kinds(engine.sync()) == []


def test_a_ponder_search_that_was_hit_runs_to_its_limit():
    lines = converse("toy", "go ponder depth 6", "ponderhit", "position startpos")
    assert field(lines[-2], "depth") == "6"


@pytest.mark.parametrize("go", ["go infinite", "go ponder depth 99"])
@pytest.mark.parametrize("line", ["position startpos", "uginewgame", "go perft 1"])
def test_a_new_position_or_search_stops_an_open_search(launch, go, line):
    engine = launch("toy")
    engine.send(go, line)
    assert kinds(engine.until("bestmove")) == ["bestmove"]


def test_other_commands_wait_for_the_search(launch):
    engine = launch("toy", "--protocol", "ugi")
    assert kinds(engine.sync(ENDLESS, "position startpos moves a1", "query p1turn", "nonsense")) == []
    *_, answer, error = lines = engine.sync("stop")
    assert kinds(lines) == ["bestmove", "response", "info"]
    assert (answer, error) == ("response false", "info string error: unknown command 'nonsense'")


def test_isready_keeps_its_turn_when_idle():
    assert kinds(converse("toy", *["query p1turn", "isready"] * 50)) == ["response", "readyok"] * 50


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_stop_and_quit_end_every_earlier_search(ending):
    lines = converse("toy", ENDLESS, "query p1turn", ENDLESS, "go infinite", ending)
    assert kinds(lines) == ["bestmove", "response", "bestmove", "bestmove"]


def test_stop_is_silent_when_idle_and_spares_later_searches():
    lines = converse("toy", "stop", "go depth 4")
    assert [field(line, "depth") for line in lines[:-1]] == ["1", "2", "3", "4"]


def test_nothing_runs_after_quit(launch):
    engine = launch("toy")
    engine.send("ugi", "quit", "isready", "d")
    assert engine.child.wait(PATIENCE) == 0
    assert engine.finish()[-1] == "ugiok"


def test_go_sent_the_instant_bestmove_is_read(launch):
    engine = launch("toy")
    for _ in range(100):
        assert field(engine.go("depth 2")[-2], "depth") == "2"


def test_thousands_of_piped_searches():
    lines = converse("toy", *["position startpos moves a1", "go depth 1", "isready"] * 2000)
    assert len(starting("bestmove", lines)) == lines.count("readyok") == 2000


@pytest.mark.parametrize("line", ["go perft 20", "bench 99"])
def test_perft_and_bench_can_be_stopped(launch, line):
    engine = launch("toy")
    engine.sync(line)
    assert "info string stopped: the count is incomplete" in engine.sync("stop")


def test_at_the_end_of_input_only_open_searches_stop():
    lines = converse("toy", "go depth 5", "go infinite")
    assert kinds(lines) == ["bestmove", "bestmove"]
    assert field(lines[4], "depth") == "5"


def test_a_closed_stdout_ends_the_engine_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command("toy"), env=environment(), **pipes) as child:
        child.stdout.close()
        child.stdin.write(b"go infinite\n")
        child.stdin.flush()
        assert (child.wait(PATIENCE), child.stderr.read()) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", ["<&-", ">&-"])
def test_a_stream_that_was_never_open_ends_the_engine_quietly(closing):
    shell = ["sh", "-c", f'exec "$@" {closing}', "sh", *command("toy")]
    result = subprocess.run(shell, input=b"ugi\n", capture_output=True, env=environment(), timeout=PATIENCE)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_engine_quietly(launch, number):
    engine = launch("toy")
    engine.sync(ENDLESS)
    engine.child.send_signal(number)
    assert engine.child.wait(PATIENCE) == -number
    assert kinds(engine.rest()) == []
