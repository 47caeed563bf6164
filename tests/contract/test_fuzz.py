"""Seeded random input. PLYWORKS_TEST_SCALE makes these long."""

from contextlib import suppress
from random import Random
from time import sleep

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.games import GAMES, GTP_GAMES, SCALE, load, playout, random_moves, variants
from tests.process import starting

ODD_WORDS = (
    "-1",
    "0",
    "1e9",
    "nan",
    "9" * 30,
    "9" * 5000,
    "\0",
    "\udcff",
    "\u0663",
    "\u0130",
    "#",
    "%s{}",
    "\t",
)


def mutate(random, text, corpus):
    """The text with a few letters or words changed."""
    for _ in range(random.choice((0, 1, 1, 2, 4))):
        glue, other = random.choice(("", "", " ")), random.choice(corpus)
        parts, spares = (text.split(), other.split()) if glue else (list(text), list(other))
        at = random.randrange(len(parts) + 1)
        new = random.choice(
            ([], [random.choice(spares)], [random.choice(spares)], [random.choice(ODD_WORDS)])
        )
        parts[at : at + random.randrange(3)] = new
        text = glue.join(parts)
    return text


def damage(random, data):
    """The bytes with a few runs replaced, cut out or put in."""
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 8))):
        at, length = (
            random.randrange(min(len(data), random.choice((32, 1 << 30))) + 1),
            random.choice((1, 2, 64)),
        )
        new = random.choice((random.randbytes(length), bytes(length), b"\xff" * length, b""))
        data[at : at + random.choice((0, length, length, length))] = new
    return bytes(data)


def rule_options(adapter):
    for option in adapter.options:
        for value in (*option.choices, option.low, "true") if option.changes_rules else ():
            yield f"setoption name {option.name} value {value}"


def test_positions_and_moves(name):
    """Whatever is accepted can be played and searched."""
    random, accepted = Random(1), 0
    adapters = list(variants(name))
    for adapter in adapters:
        player = adapter.styles()["best"]()
        player.configure(Settings(hash_mb=1))
        texts = [adapter.format_position(game) for game in playout(adapter, 1, 60)]
        words = random_moves(adapter, 1, 60)
        for _ in range(SCALE * 600 // len(adapters)):
            try:
                game = adapter.parse_position(mutate(random, random.choice(texts), texts))
            except InputError:
                continue
            accepted += 1
            assert adapter.parse_position(adapter.format_position(game)).key == game.key
            for word in [*random.choices(words, k=2), *map(adapter.format_move, game.moves()[:2])]:
                with suppress(InputError):
                    game.play(adapter.parse_move(game, mutate(random, word, words)))
            if accepted % 8 == 0 and game.result() is Result.NONE:
                move = player.choose(game, Limits(depth=2, nodes=100), Clock(0.005, 0.005), lambda _: None)
                assert move in game.moves()
    assert accepted


def test_moves(name):
    """Whatever is accepted is legal, and has a name that gives it back."""
    random, adapter, accepted = Random(5), load(name), 0
    for game in playout(adapter, 5, 10):
        moves = game.moves() or game.history
        words = list(map(adapter.format_move, moves))
        for _ in range(SCALE * 200):
            try:
                move = adapter.parse_move(game, mutate(random, random.choice(words), words))
            except InputError:
                continue
            accepted += 1
            assert adapter.parse_move(game, adapter.format_move(move)) == move
            game.play(move)
            game.undo()
    assert accepted


@pytest.mark.parametrize(("name", "protocol"), [*((game, "ugi") for game in GAMES), ("chess", "uci")])
def test_universal_lines(name, protocol, launch):
    adapter, random = load(name), Random(2)
    moves = random_moves(adapter, 2, 12)
    corpus = [
        *(f"position startpos moves {' '.join(moves[:length])}" for length in (0, 1, 5, 12)),
        *(f"position fen {text} moves" for text in adapter.bench_positions[:3]),
        *("go depth 2", "go nodes 50 mate 1", "go movetime 1", "go perft 1", "go infinite", "go ponder"),
        *("go wtime 9 btime 9 winc 1 binc 1 movestogo 2", f"go depth 1 searchmoves {moves[0]}"),
        *("setoption name MultiPV value 2", "setoption name Skill Level value 3", *rule_options(adapter)),
        *(f"setoption name Style value {style}" for style in adapter.styles()),
        *(
            "query result",
            "query moves",
            "query fen",
            "d",
            "eval",
            "ponderhit",
            "debug on",
            f"{protocol}newgame",
        ),
    ]
    engine = launch(name, "--protocol", protocol, "--option", "Hash=1")
    for _ in range(SCALE * 12):
        lines = [mutate(random, random.choice(corpus), corpus) for _ in range(40)]
        engine.send(*lines, "stop", "end-of-batch")
        answers = engine.until("info string error: unknown command 'end-of-batch'")
        commands = [line.lower().split() for line in lines if line.split()]
        searches = sum(words[0] == "go" and words[1:2] != ["perft"] for words in commands)
        assert len(starting("bestmove", answers)) == searches
        assert len(starting("response", answers)) == sum(words[0] == "query" for words in commands)
        errors = starting("info string error", answers)
        assert not [line for line in errors if "internal fault" in line or len(line) > 330]
    assert engine.finish() == []


@pytest.mark.parametrize("name", GTP_GAMES)
def test_gtp_lines(name, launch):
    random = Random(3)
    corpus = [
        *(f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(random_moves(load(name), 3, 4))),
        *(
            "play b C3",
            "7 play white d4",
            "play w pass",
            "genmove b",
            "genmove w",
            "reg_genmove black",
            "undo",
        ),
        *("boardsize 5", "clear_board", "komi 6.5", "time_settings 1 1 5", "time_left b 1 0", "final_score"),
        *(f"gogui-rules_{part}" for part in ("board", "board_gfx", "legal_moves", "final_result")),
        "showboard",
    ]
    engine = launch(name, "--protocol", "gtp", "--option", "Hash=1", "--option", "Move Time=1")
    for _ in range(SCALE * 12):
        lines = [mutate(random, random.choice(corpus), corpus) for _ in range(40)]
        engine.send(*lines, "# interrupt", "424242 protocol_version")
        *responses, _ = "\n".join(engine.until("=424242 2")).split("\n\n")
        assert engine.line() == ""
        assert len(responses) == sum(bool(line.partition("#")[0].strip(" \t\0")) for line in lines)
        assert all(response[0] in "=?" and "internal fault" not in response for response in responses)
    assert engine.finish() == []


def test_every_go_gets_one_bestmove_in_any_interleaving(name, adapter, launch):
    random = Random(4)
    moves = random_moves(adapter, 4, 6)
    commands = [
        *(
            "go infinite",
            "go depth 2",
            "go ponder movetime 2",
            "go movetime 2",
            "go ponder",
            "go wtime 30 btime 30",
        ),
        *("stop", "stop", "isready", "isready", "ponderhit", "ponderhit", "uginewgame"),
        *("setoption name Hash value 1", "setoption name Hash value 2", "setoption name Clear Hash"),
        *("setoption name MultiPV value 1", "setoption name MultiPV value 2"),
        *(f"position startpos moves {' '.join(moves[:length])}" for length in (0, 1, 4)),
    ]
    engine = launch(name, "--protocol", "ugi", "--option", "Threads=2", "--option", "Move Time=2")
    for _ in range(SCALE * 25):
        lines = random.choices(commands, k=8)
        for line in lines:
            engine.send(line)
            sleep(random.choice((0, 0, 0.0002, 0.001)))
        engine.send("stop", "query gameover")
        answers = engine.until("response")
        assert len(starting("bestmove", answers)) == len(starting("go", lines)), lines
        assert answers.count("readyok") == lines.count("isready"), lines
        assert all(line.startswith(("info depth", "bestmove", "readyok")) for line in answers[:-1]), answers
    assert engine.finish() == []
