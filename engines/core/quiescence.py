"""The search past the horizon: noisy moves and answers to threats, until the position is quiet."""

from cython import address, bint, cfunc, declare, exceptval, inline, nogil
from cython.cimports.plyworks.engines.core.bits import i32
from cython.cimports.plyworks.engines.core.entry import LOWER, UPPER
from cython.cimports.plyworks.engines.core.forced_captures import play_captures
from cython.cimports.plyworks.engines.core.frame import FramePtr, Node, NodePtr, Picker
from cython.cimports.plyworks.engines.core.node import (
    begin,
    extend_pv,
    make_move,
    no_moves_score,
    probe_tt,
    static_eval,
    store_tt,
    unproved,
)
from cython.cimports.plyworks.engines.core.picker import pick, start_picking
from cython.cimports.plyworks.engines.core.types import (
    INFINITE,
    MATE_BOUND,
    NO_MOVE,
    NO_SCORE,
    WIN_BOUND,
    Move,
    Score,
)
from cython.cimports.plyworks.engines.core.worker import Worker


@cfunc
@nogil
@exceptval(check=False)
def qsearch(w: Worker, frame: FramePtr, alpha: Score, beta: Score, plies: i32) -> Score:
    """`plies` counts from the horizon."""
    node = declare(Node)
    node.frame = frame
    node.alpha = alpha
    node.beta = beta
    node.depth = 0
    score: Score = begin(w, address(node))
    if score == NO_SCORE:
        score = play_captures(w, address(node)) if w.params.forced_captures else probe_tt(w, address(node))
    if score != NO_SCORE:
        return score
    static_eval(w, address(node))
    if not w.game.threatened:
        node.best = node.estimate
        if node.best >= node.beta or plies >= w.params.qsearch_plies:
            if not node.entry.check:
                store_tt(w, address(node), NO_MOVE, NO_SCORE, 0)
            return node.best
        node.alpha = max(node.alpha, node.best)
    return try_noisy_moves(w, address(node), plies)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_futile(w: Worker, node: NodePtr, move: Move) -> bint:
    """Far below alpha, an even exchange will not do."""
    margin: i32 = w.params.qsearch_margin
    return margin != 0 and node.frame.static_eval + margin <= node.alpha and not w.game.see_ge(move, 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def try_noisy_moves(w: Worker, node: NodePtr, plies: i32) -> Score:
    picker = declare(Picker)
    start_picking(w, node.frame, address(picker), node.entry.move)
    picker.skip_quiet = picker.skip_bad = not w.game.threatened
    best_move: Move = NO_MOVE
    while pick(w, node.frame, address(picker)):
        if is_futile(w, node, picker.current.move):
            continue
        make_move(w, node.frame, address(picker.current), picker.kind, True)
        node.tried += 1
        score: Score = -qsearch(w, node.frame + 1, -node.beta, -node.alpha, plies + 1)
        w.game.unmake(picker.current.move)
        if w.aborted:
            return 0
        node.best = max(node.best, score)
        if score > node.alpha:
            node.alpha = score
            best_move = picker.current.move
            if node.pv_node:
                extend_pv(node.frame, best_move)
            if score >= node.beta:
                break
        if node.tried == w.params.qsearch_moves and not w.game.threatened:
            break
        if node.best > -WIN_BOUND and w.params.qsearch_margin:
            picker.skip_quiet = picker.skip_bad = True  # one way out of a threat is enough
    is_dead_end: bint = node.best == -INFINITE
    if is_dead_end:
        node.best = no_moves_score(w, node)
    if node.best <= -MATE_BOUND and node.best < node.beta and w.game.omitted(node.frame.moves):
        node.best = unproved(node.best)
    if not is_dead_end:
        store_tt(w, node, best_move, node.best, LOWER if node.best >= node.beta else UPPER)
    return node.best
