"""How moves are judged, given the scores; and that a missing score is never taken for 0."""

import pytest

from plyworks.adapters.records import Record, Tree
from plyworks.arena.shared.review import review, verdict
from plyworks.arena.shared.seat import Seat
from plyworks.arena.shared.thinker import Thinker, Thought

LINES = {"chess": (["e2e4", "e7e5"], "c7c5"), "checkers": (["11-15", "22-18"], "23-19")}


def reviewed(game, before, after, best=None, tree=None):
    """p2's first move, between two scores for p1."""
    moves, other = LINES[game]
    tree = tree or Tree.of(Record(game, moves))

    def search(record):
        score = after if len(record.moves) == 2 else before
        line = [(best or other) if record.moves else moves[0]]
        return Thought(9, 1, 1, score, None, 0, line, "", 1, line)

    assert len(list(review(tree, tree.root.end(), search))) == 3
    return tree


@pytest.mark.parametrize(
    ("game", "before", "after", "name", "nags"),
    [
        ("chess", 0, 60, None, []),
        ("chess", 0, 75, "Inaccuracy", [6]),
        ("chess", 0, 150, "Mistake", [2]),
        ("chess", 0, 215, "Blunder", [4]),
        ("checkers", 0, 35, "Blunder", [4]),
        ("chess", 0, -500, None, []),
        ("chess", 1500, 19990, None, []),
        ("chess", -19990, 0, "Blunder", [4]),
        ("chess", None, 500, None, []),
        ("chess", -500, None, None, []),
    ],
)
def test_a_move_is_judged_by_its_loss_in_chances(game, before, after, name, nags):
    move = reviewed(game, before, after).root.end()
    assert (verdict(move), move.nags, len(move.parent.variations)) == (name, nags, 1 + bool(name))
    assert (move.eval() and move.eval().score) == after


def test_the_engines_own_choice_is_no_mistake():
    assert verdict(reviewed("chess", 0, 500, best="e7e5").root.end()) is None


def test_a_second_review_adds_nothing():
    assert reviewed("chess", 0, 300, tree=reviewed("chess", 0, 500)) == reviewed("chess", 0, 500)


@pytest.mark.parametrize(
    ("record", "style", "score"),
    [
        (Record("chess"), "random", None),
        (Record("chomp"), "symmetry", None),
        (Record("chess", position="k7/8/8/8/8/8/7p/K6N w - - 99 90"), "best", 0),
    ],
)
def test_no_score_is_told_from_a_score_of_0(record, style, score):
    thinker, thoughts = Thinker(), []
    thinker.think(record, Seat(style), thoughts.append)
    thinker.close()
    assert thoughts[-1].score == score
