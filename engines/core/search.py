"""Principal variation search below the root."""

from cython import address, bint, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import i32, magnitude
from cython.cimports.plyworks.engines.core.entry import EXACT, LOWER, UPPER, clear_entry
from cython.cimports.plyworks.engines.core.frame import (
    REMEMBERED,
    Failures,
    FailuresPtr,
    FramePtr,
    Node,
    NodePtr,
    Picker,
    PickerPtr,
)
from cython.cimports.plyworks.engines.core.node import (
    advance,
    advance_by_pass,
    appraise,
    begin,
    consult,
    dead_end,
    extend_pv,
    record,
    unproved,
)
from cython.cimports.plyworks.engines.core.picker import pick, start_picking
from cython.cimports.plyworks.engines.core.pruning import (
    is_far_ahead,
    is_far_behind,
    is_hopeless,
    late_reduction,
    note_trend,
    pass_reduction,
)
from cython.cimports.plyworks.engines.core.quiescence import quiesce
from cython.cimports.plyworks.engines.core.types import (
    MATE_BOUND,
    MAX_EVAL,
    NO_MOVE,
    NO_SCORE,
    NOISY,
    QUIET,
    WIN_BOUND,
    Candidate,
    CandidatePtr,
    Move,
    Score,
)
from cython.cimports.plyworks.engines.core.worker import Worker


@cfunc
@nogil
@exceptval(check=False)
def search(w: Worker, frame: FramePtr, alpha: Score, beta: Score, depth: i32, expect_cut: bint) -> Score:
    """The position's score: exact inside the window, otherwise a bound. Meaningless once aborted."""
    if depth <= 0:
        return quiesce(w, frame, alpha, beta, 0)
    node = declare(Node)
    node.frame = frame
    node.alpha = alpha
    node.beta = beta
    node.depth = depth
    node.expect_cut = expect_cut
    node.noisy_table_move = False
    score: Score = begin(w, address(node))
    if score == NO_SCORE and w.rules.compulsory_noise and w.game.threatened and not frame.excluded:
        score = play_only_move(w, address(node))
    if score == NO_SCORE:
        score = consult_late(w, address(node)) if w.rules.table_depth else consult(w, address(node))
    if score != NO_SCORE:
        return score
    appraise(w, address(node))
    note_trend(w, address(node))
    frame[1].killer = 0
    frame[2].cutoffs = 0
    frame.double_extensions = (frame - 1).double_extensions
    if may_cut_early(w, address(node)):
        score = cut_early(w, address(node))
        if score != NO_SCORE:
            return score
    if 0 < w.rules.iir_depth <= node.depth and not node.entry.move and (node.on_pv or expect_cut):
        node.depth -= 1
    return search_moves(w, address(node))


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
    advance(w, frame, frame.moves, NOISY, node.depth >= w.rules.table_depth)
    score: Score = -search(
        w, frame + 1, -node.beta, -node.alpha, node.depth, not (node.expect_cut or node.on_pv)
    )
    w.game.unmake(frame.moves.move)
    if node.on_pv:
        extend_pv(frame, frame.moves.move)
    return score


@cfunc
@inline
@nogil
@exceptval(check=False)
def consult_late(w: Worker, node: NodePtr) -> Score:
    """For a game whose evaluation costs less than a wait for memory: the table comes last, or not at all."""
    clear_entry(address(node.entry))
    node.was_pv = node.on_pv
    appraise(w, node)
    node.improving = False
    if may_cut_early(w, node) and is_far_ahead(w, node):
        return (node.estimate + node.beta) // 2
    score: Score = consult(w, node) if node.depth >= w.rules.table_depth else NO_SCORE
    node.entry.static_eval = node.raw_eval
    return score


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_cut_early(w: Worker, node: NodePtr) -> bint:
    return not (node.on_pv or w.game.threatened or node.frame.excluded) and magnitude(node.beta) < WIN_BOUND


@cfunc
@inline
@nogil
@exceptval(check=False)
def cut_early(w: Worker, node: NodePtr) -> Score:
    """A score that spares the node its moves, or NO_SCORE."""
    if is_far_ahead(w, node):
        return (node.estimate + node.beta) // 2
    if is_far_behind(w, node):
        score: Score = quiesce(w, node.frame, node.alpha, node.beta, 0)
        if -WIN_BOUND < score <= node.alpha:
            return score
    score = try_pass(w, node)
    return try_probcut(w, node) if score == NO_SCORE else score


@cfunc
@inline
@nogil
@exceptval(check=False)
def try_pass(w: Worker, node: NodePtr) -> Score:
    """Null move: a position that holds after a pass will hold after a move."""
    reduction: i32 = pass_reduction(w, node)
    if not reduction or not advance_by_pass(w, node.frame):
        return NO_SCORE
    score: Score = -search(w, node.frame + 1, -node.beta, -node.alpha, node.depth - reduction, False)
    w.game.unmake_pass()
    return NO_SCORE if score < node.beta else score if score < WIN_BOUND else node.beta


@cfunc
@nogil
@exceptval(check=False)
def try_probcut(w: Worker, node: NodePtr) -> Score:
    """A move that beats beta by a margin in a shallow search will beat it in a deep one."""
    target: Score = node.beta + w.rules.probcut_margin
    if not w.rules.probcut_margin or node.depth < 5 or target >= WIN_BOUND:
        return NO_SCORE
    if node.entry.depth >= node.depth - 3 and node.entry.score < target:
        return NO_SCORE
    picker = declare(Picker)
    start_picking(w, node.frame, address(picker), node.entry.move)
    picker.skip_quiet = not w.rules.probcut_quiet
    picker.skip_bad = True
    left: i32 = 3
    while left and not w.aborted and pick(w, node.frame, address(picker)):
        if picker.kind == NOISY and not w.game.gains(picker.current.move, target - node.frame.static_eval):
            continue
        left -= 1
        advance(w, node.frame, address(picker.current), picker.kind, True)
        score: Score = target if picker.kind == QUIET else -quiesce(w, node.frame + 1, -target, 1 - target, 0)
        if score >= target:
            score = -search(w, node.frame + 1, -target, 1 - target, node.depth - 4, not node.expect_cut)
        w.game.unmake(picker.current.move)
        if score >= target and not w.aborted:
            node.depth -= 3
            record(w, node, picker.current.move, score, LOWER)
            return score
    return NO_SCORE


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_be_singular(w: Worker, node: NodePtr) -> bint:
    return (
        0 < w.rules.singular_depth <= node.depth
        and node.entry.flags & LOWER != 0
        and node.entry.depth >= node.depth - 3
        and magnitude(node.entry.score) < MAX_EVAL
        and node.frame.height < 2 * w.root_depth
    )


@cfunc
@nogil
@exceptval(check=False)
def singular_extension(w: Worker, node: NodePtr, move: Move) -> i32:
    """Extends the table's move if no other comes near it. If others beat beta too, `node.best` says so."""
    frame: FramePtr = node.frame
    target: Score = node.entry.score - min(node.depth * w.rules.singular_margin // 16, 1000)
    frame.excluded = move
    score: Score = search(w, frame, target - 1, target, (node.depth - 1) // 2, node.expect_cut)
    frame.excluded = NO_MOVE
    frame.pv_length = 0
    if score < target:
        if node.on_pv or score >= target - w.rules.singular_margin or frame.double_extensions >= 8:
            return 1
        frame.double_extensions += 1
        return 2
    if node.beta <= score < WIN_BOUND and not node.on_pv:
        node.best = score
    return -2 if node.entry.score >= node.beta else -1 if node.expect_cut else 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_lone_reply(w: Worker, node: NodePtr) -> bint:
    """Whether a threat has one answer. The frame's spare move list is free here."""
    spare: CandidatePtr = node.frame.moves + w.list_size
    count: i32 = w.game.generate(NOISY, spare)
    return count < 2 and count + w.game.generate(QUIET, spare) == 1


@cfunc
@nogil
@exceptval(check=False)
def search_move(w: Worker, node: NodePtr, picker: PickerPtr, rating: i32, extension: i32) -> Score:
    """Searches the picker's move: a later move has to pass a reduced search and a null window first."""
    child: FramePtr = node.frame + 1
    advance(w, node.frame, address(picker.current), picker.kind, node.depth > w.rules.table_depth)
    node.tried += 1
    if w.game.threatened and node.depth <= w.rules.threat_extension and child.height <= 2 * w.root_depth:
        extension = max(extension, 1)
    depth: i32 = node.depth - 1 + extension
    alpha: Score = node.alpha
    score: Score = alpha + 1
    reduction: i32 = min(late_reduction(w, node, picker, rating), depth - 1)
    if reduction > 0:
        node.frame.reduction = reduction
        score = -search(w, child, -alpha - 1, -alpha, depth - reduction, True)
        node.frame.reduction = 0
        if score > alpha:
            depth += (score > node.best + 40 + 2 * depth and depth < w.root_depth) - (score < node.best + 8)
    if score > alpha and (node.tried > 1 or not node.on_pv):
        score = -search(w, child, -alpha - 1, -alpha, depth, not node.expect_cut)
    if score > alpha and node.on_pv:
        score = -search(w, child, -node.beta, -alpha, depth, False)
    w.game.unmake(picker.current.move)
    return score


@cfunc
@inline
@nogil
@exceptval(check=False)
def search_moves(w: Worker, node: NodePtr) -> Score:
    frame: FramePtr = node.frame
    picker = declare(Picker)
    failures = declare(Failures)
    best = declare(Candidate)
    best_kind: i32 = 0
    failures.count = 0
    best.move = NO_MOVE
    forced: bint = w.rules.lone_reply_extension != 0 and w.game.threatened and is_lone_reply(w, node)
    start_picking(w, frame, address(picker), node.entry.move)
    while node.alpha < node.beta and pick(w, frame, address(picker)):
        move: Move = picker.current.move
        if move == picker.table_move:
            node.noisy_table_move = picker.kind == NOISY
        rating: i32 = w.history.rating(frame, address(picker.current), picker.kind)
        if move == frame.excluded or (node.tried and is_hopeless(w, node, address(picker), rating)):
            continue
        extension: i32 = forced
        if move == picker.table_move and not forced and not frame.excluded and may_be_singular(w, node):
            extension = singular_extension(w, node, move)
            if node.best >= node.beta:
                return node.best
        score: Score = search_move(w, node, address(picker), rating, extension)
        if w.aborted:
            return 0
        if raises_alpha(node, move, score):
            best = picker.current
            best_kind = picker.kind
        elif failures.count < REMEMBERED:
            failures.moves[failures.count] = picker.current
            failures.kinds[failures.count] = picker.kind
            failures.count += 1
    if not node.tried:
        node.best = node.alpha if frame.excluded else dead_end(w, node)
    if (node.best <= -MATE_BOUND or w.exhaustive) and node.best < node.beta and not frame.excluded:
        best_kind = QUIET if search_omitted(w, node, address(best)) else best_kind
    if node.tried and not w.aborted:
        learn(w, node, address(best), best_kind, address(failures))
    return node.best


@cfunc
@nogil
@exceptval(check=False)
def search_omitted(w: Worker, node: NodePtr, best: CandidatePtr) -> bint:
    """Tries the moves that the game leaves out, and says whether one is best.

    Unless the window asks for a proof, it only marks the node's loss as unproved.
    """
    count: i32 = w.game.omitted(node.frame.moves)
    if count and not (w.exhaustive or (w.proving and node.beta <= 1 - MATE_BOUND)):
        node.best = unproved(node.best)
        return False
    picker = declare(Picker)
    picker.kind = QUIET
    picker.killer_move = NO_MOVE
    extension: i32 = w.game.threatened and not w.exhaustive  # a delay must not push the loss out of sight
    found: bint = False
    while count and node.alpha < node.beta and not w.aborted:
        count -= 1
        picker.current = node.frame.moves[count]
        if raises_alpha(node, picker.current.move, search_move(w, node, address(picker), 0, extension)):
            best[0] = picker.current
            found = True
    return found


@cfunc
@inline
@nogil
@exceptval(check=False)
def raises_alpha(node: NodePtr, move: Move, score: Score) -> bint:
    node.best = max(node.best, score)
    if score <= node.alpha:
        return False
    node.alpha = score
    if node.on_pv:
        extend_pv(node.frame, move)
    return True


@cfunc
@inline
@nogil
@exceptval(check=False)
def learn(w: Worker, node: NodePtr, best: CandidatePtr, kind: i32, failures: FailuresPtr) -> void:
    """Gives a finished node's result to the histories and the table. `kind` is 0 if no move raised alpha."""
    frame: FramePtr = node.frame
    bound: i32 = LOWER if node.best >= node.beta else EXACT if kind else UPPER
    if bound == LOWER and kind:
        frame.cutoffs += 1
        w.history.reward_cutoff(frame, best, kind, node.depth, failures)
        if kind == QUIET:
            frame.killer = w.game.short_key(best.move)
    elif bound == UPPER and node.expect_cut:
        w.history.reward_last_move(frame, min(100 * node.depth - 50, 900))
    if frame.excluded:
        return
    error: Score = node.best - frame.static_eval
    if w.rules.facets and not w.game.threatened and kind != NOISY and bound & (LOWER if error > 0 else UPPER):
        w.history.correct(frame, w.game.facets, w.game.turn, error, node.depth)
    if node.depth >= w.rules.table_depth:
        record(w, node, best.move, node.best, bound)
