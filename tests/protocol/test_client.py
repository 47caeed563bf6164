from threading import Timer

import pytest

from plyworks.engines.core.errors import OptionError
from plyworks.launch import start_engine
from plyworks.protocol.client import EngineClient, EngineError, EngineTimeout, Go, parse_info
from tests.arena.match.runs import fake_command, is_gone, wait_for


def test_go_commands():
    timed = Go(clocks=(1.5, 2), increments=(0.01, 0), moves_to_go=3)
    assert timed.command("uci") == "go wtime 1500 btime 2000 winc 10 binc 0 movestogo 3"
    assert timed.command("ugi") == "go p1time 1500 p2time 2000 p1inc 10 p2inc 0 movestogo 3"
    assert Go(movetime=0.1, nodes=5).command("ugi") == "go movetime 100 nodes 5"
    assert Go().command("uci") == "go infinite"


def test_info_lines():
    info = parse_info("info depth 9 seldepth 12 score cp -31 upperbound wdl 1 2 3 nodes x pv a1 b2", "uci")
    assert (info.depth, info.seldepth, info.score, info.bound) == (9, 12, -31, "upper")
    assert (info.nodes, info.pv) == (None, ["a1", "b2"])
    assert parse_info("info string depth 3 is enough", "ugi").depth is None
    assert [parse_info(f"info score mate {n}", "uci").mate for n in (3, -3, 0)] == [5, -6, 0]
    assert parse_info("info score mate 3", "ugi").mate == 3


def test_streams_reports_until_stopped_from_another_thread(tmp_path, monkeypatch):
    (tmp_path / "adapters.py").write_text("raise SystemExit('imported from the working folder')")
    monkeypatch.chdir(tmp_path)
    with start_engine("checkers", {"multipv": 2}) as engine:
        reports = []

        def note(info):
            reports.append(info)
            if info.depth == 3:
                Timer(0, engine.stop).start()

        answer = engine.search(None, ["11-15"], Go(), note, timeout=60)
    assert {info.multipv for info in reports} == {1, 2}
    assert (answer.info.multipv, answer.info.pv[0]) == (1, answer.move)
    assert engine.process.child.returncode == 0


def test_refusals_leave_the_engine_usable():
    with start_engine("chomp") as engine:
        with pytest.raises(OptionError, match="no option 'Colour'"):
            engine.configure({"Colour": 1})
        with pytest.raises(OptionError, match="from 1 to 26"):
            engine.configure({"Rows": 99})
        with pytest.raises(EngineError, match="line break"):
            engine.search("3,3 1\nquit", [], Go(depth=1))
        refused = engine.search(None, ["z9"], Go(depth=1))
        assert refused.move is None
        assert "z9" in refused.error
        assert engine.search(None, [], Go(movetime=30)).move == "e5"


def test_engines_that_do_not_start():
    with pytest.raises(EngineError, match="cannot start no-such-engine"):
        EngineClient(["no-such-engine"])
    with pytest.raises(EngineTimeout, match="no 'ugiok'"):
        EngineClient(fake_command("mute"), patience=0.1)


def test_a_crash_gives_the_status_and_last_words():
    with (
        EngineClient(fake_command("crash")) as engine,
        pytest.raises(EngineError, match="after 'out of cheese'"),
    ):
        engine.search(None, [], Go(depth=1))
    assert engine.process.child.returncode == 1


@pytest.mark.parametrize("fault", ["hang", "flood", "deaf"])
def test_deadlines_hold(fault):
    engine = EngineClient(fake_command(fault))
    with pytest.raises(EngineTimeout):
        engine.search(None, ["a1"] * 100_000, Go(depth=1), timeout=0.1)  # more than a pipe holds
    engine.close(grace=0.05)
    assert is_gone(engine.process.child.pid)


def test_kill_ends_a_wait_and_the_engines_children():
    engine = EngineClient(fake_command("parent"))
    Timer(0.05, engine.kill).start()
    with pytest.raises(EngineError, match="exited"):
        engine.wait()
    wait_for(lambda: is_gone(int(engine.name)))
