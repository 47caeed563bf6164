"""Any tree survives saving and loading, and python-chess reads our PGN to the same tree."""

import io

import chess.pgn
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Eval, Record, Tree
from plyworks.adapters.records.sgf import value_of
from plyworks.adapters.registry import GAMES
from plyworks.engines.core.result import Result
from tests.games import SCALE, variants

PIECES = [*'{}()[]\\";%$*:\n\t ', "“", "”]", '"]', "1-0", "\n\n1. ", '\n[Event "x"]', "\n(;GM[4", "CA[GBK"]
PIECES += ["\\udceb", "é", "甲", "\ufeff", "\x1a", "\u2028"]


def texts(pieces):
    letters = st.characters(codec="utf-8", exclude_characters="\0\r")
    return st.lists(st.sampled_from(pieces) | letters, max_size=6).map("".join)


NAMES = texts([*PIECES, "\udceb", "\r", "\0"]) | st.just("v2 [“fast”]")
COMMENTS = texts(PIECES).map(str.strip)
PLAIN_COMMENTS = texts([piece for piece in PIECES if piece not in "{}"]).map(str.strip)
TAGS = st.sampled_from(["Event", "Date", "Annotator", "WhiteElo", "My_tag", "x+1"])
PROPERTIES = st.dictionaries(
    st.sampled_from(["LB", "TR", "N", "ZZ"]), st.lists(NAMES.map(value_of), min_size=1)
)
quickly = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20 * SCALE,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def trees(draw, game, comments=COMMENTS):
    adapter = draw(st.sampled_from(list(variants(game))))
    tree = Tree(game, options=records.rule_options(adapter), players=(draw(NAMES), draw(NAMES)))
    tree.result, tree.tags = draw(st.sampled_from(Result)), draw(st.dictionaries(TAGS, NAMES, max_size=3))
    start = adapter.start()
    if draw(st.booleans()):
        start.play(start.moves()[0])
        tree.position = adapter.format_position(start)
    nodes = [tree.root]
    for _ in range(draw(st.integers(0, 12))):
        parent = draw(st.sampled_from(nodes[::-1]))
        if moves := tree.line(parent).replay()[1].moves():
            nodes.append(parent.add_variation(adapter.format_move(draw(st.sampled_from(moves)))))
    for node in nodes:
        node.comment = draw(comments)
        if node.parent:
            node.nags = draw(st.lists(st.integers(1, 7) | st.integers(1, 255), max_size=2, unique=True))
        if node.parent and node.parent.variations[0] is not node:
            node.starting_comment = draw(comments)
        if game == "gomoku" and draw(st.booleans()):
            node.properties = draw(PROPERTIES)
    return tree


@pytest.mark.parametrize("game", GAMES)
@quickly
@given(data=st.data())
def test_any_tree_survives(game, data):
    games = data.draw(st.lists(trees(game), min_size=1, max_size=2))
    file = records.write(games).encode()
    assert records.read(file, game) == games
    assert records.read(Collection(file, game).replaced({0: games[-1], 9: games[0]}), game) == [
        games[-1],
        *games[1:],
        games[0],
    ]


@quickly
@given(trees("chess", PLAIN_COMMENTS.filter(lambda text: not {*"{}"} & {*text})))
def test_python_chess_reads_the_same_tree(tree):
    tree.players, tree.tags = ("v2 [“fast”]", "Réti"), {}
    theirs = chess.pgn.read_game(io.StringIO(records.write([tree])))
    assert (theirs.errors, theirs.headers["White"], theirs.headers["Black"]) == ([], *tree.players)
    stack = [(tree.root, theirs)]
    while stack:
        ours, node = stack.pop()
        assert (" ".join(node.comments), node.nags) == (ours.comment, set(ours.nags))
        if ours.parent:
            assert (node.move.uci(), " ".join(node.starting_comments)) == (ours.move, ours.starting_comment)
        stack += zip(ours.variations, node.variations, strict=True)


def test_python_chess_reads_our_scores_and_clocks():
    tree = Tree.of(Record("chess", ["e2e4"]))
    tree.root.end().set_eval(Eval(-35, depth=9))
    tree.root.end().set_clock(61.5)
    node = chess.pgn.read_game(io.StringIO(records.write([tree]))).end()
    assert (node.eval().white().score(), node.eval_depth(), node.clock()) == (-35, 9, 61.5)


def test_variations_nest_past_the_recursion_limit():
    tree = Tree("chess", options={"UCI_Chess960": "false"})
    node = tree.root
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 750:
        node.add_variation("a2a3" if move[1] in "13" else "a7a6")
        node = node.add_variation(move)
    assert records.read(records.write([tree])) == [tree]


def test_sgf_nests_past_the_recursion_limit():
    (tree,) = records.read("(;GM[4]" + "(;C[x]" * 12_000 + ";B[hh]" + ")" * 12_001)
    assert (tree.moves, tree.root.comment.count("x")) == (["h8"], 12_000)
