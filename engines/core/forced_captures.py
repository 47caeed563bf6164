"""The steps of the search that only a game with forced captures takes, such as checkers."""

from cython import address, cfunc, exceptval, inline, nogil
from cython.cimports.plyworks.engines.core.bits import i32
from cython.cimports.plyworks.engines.core.entry import clear_entry
from cython.cimports.plyworks.engines.core.frame import FramePtr, NodePtr, may_cut_early
from cython.cimports.plyworks.engines.core.node import extend_pv, make_move, probe_tt, static_eval
from cython.cimports.plyworks.engines.core.pruning import reverse_futility
from cython.cimports.plyworks.engines.core.quiescence import qsearch
from cython.cimports.plyworks.engines.core.search import search
from cython.cimports.plyworks.engines.core.types import NO_SCORE, NOISY, CandidatePtr, Score
from cython.cimports.plyworks.engines.core.worker import Worker


@cfunc
@nogil
@exceptval(check=False)
def probe_forced(w: Worker, node: NodePtr) -> Score:
    """Takes the place of `probe_tt`. Returns the node's score, or NO_SCORE if its moves must be searched."""
    score: Score = play_only_move(w, node) if w.game.threatened and not node.frame.excluded else NO_SCORE
    return probe_tt_late(w, node) if score == NO_SCORE else score


@cfunc
@inline
@nogil
@exceptval(check=False)
def play_only_move(w: Worker, node: NodePtr) -> Score:
    """Passes through a compulsory move, at no cost in depth. NO_SCORE where there is a choice."""
    frame: FramePtr = node.frame
    if w.game.generate(NOISY, frame.moves) > 1:
        return NO_SCORE
    frame.static_eval = NO_SCORE
    frame.double_extensions = (frame - 1).double_extensions
    make_move(w, frame, frame.moves, NOISY, node.depth >= w.params.tt_depth)
    score: Score = -search(
        w, frame + 1, -node.beta, -node.alpha, node.depth, not (node.cut_node or node.pv_node)
    )
    w.game.unmake(frame.moves.move)
    if node.pv_node:
        extend_pv(frame, frame.moves.move)
    return score


@cfunc
@inline
@nogil
@exceptval(check=False)
def probe_tt_late(w: Worker, node: NodePtr) -> Score:
    """For a game whose evaluation costs less than a wait for memory: the table comes last, or not at all."""
    clear_entry(address(node.entry))
    node.tt_pv = node.pv_node
    static_eval(w, node)
    node.improving = False
    if may_cut_early(node, w.game.threatened) and reverse_futility(w, node):
        return (node.estimate + node.beta) // 2
    score: Score = probe_tt(w, node) if node.depth >= w.params.tt_depth else NO_SCORE
    node.entry.static_eval = node.raw_eval
    return score


@cfunc
@nogil
@exceptval(check=False)
def play_captures(w: Worker, node: NodePtr) -> Score:
    """Quiescence where captures are compulsory. Its lines are so narrow that the table would only slow it."""
    if not w.game.threatened:
        clear_entry(address(node.entry))
        static_eval(w, node)
        return node.estimate
    i: i32
    for i in range(w.game.generate(NOISY, node.frame.moves)):
        move: CandidatePtr = node.frame.moves + i
        make_move(w, node.frame, move, NOISY, False)
        score: Score = -qsearch(w, node.frame + 1, -node.beta, -node.alpha, 0)
        w.game.unmake(move.move)
        node.best = max(node.best, score)
        if score > node.alpha:
            node.alpha = score
            if node.pv_node:
                extend_pv(node.frame, move.move)
            if score >= node.beta:
                break
    return node.best
