"""The rules that decide, without searching, what to skip and what to search less deeply."""

from cython import bint, cfunc, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import i32
from cython.cimports.plyworks.engines.core.frame import GOOD_NOISY, FramePtr, NodePtr, PickerPtr
from cython.cimports.plyworks.engines.core.types import NO_SCORE, NOISY, QUIET, WIN_BOUND
from cython.cimports.plyworks.engines.core.worker import Worker


@cfunc
@nogil
@exceptval(check=False)
def note_trend(w: Worker, node: NodePtr) -> void:
    """Compares the evaluation with earlier ones, and gives a ply back to a reduced move that looks good."""
    frame: FramePtr = node.frame
    earlier: i32 = (frame - 2).static_eval if (frame - 2).static_eval != NO_SCORE else (frame - 4).static_eval
    node.improving = not w.game.threatened and (earlier == NO_SCORE or frame.static_eval > earlier)
    if (frame - 1).reduction >= 3 and frame.static_eval + (frame - 1).static_eval < 0 and not frame.excluded:
        node.depth += 1


@cfunc
@nogil
@exceptval(check=False)
def is_far_ahead(w: Worker, node: NodePtr) -> bint:
    """Reverse futility."""
    margin: i32 = w.rules.static_margin * (2 * node.depth - 3 * node.improving // 2) // 2
    return node.depth <= w.rules.static_depth and node.estimate - margin >= node.beta


@cfunc
@nogil
@exceptval(check=False)
def is_far_behind(w: Worker, node: NodePtr) -> bint:
    """Razoring."""
    margin: i32 = w.rules.razor_margin * node.depth
    return margin != 0 and node.depth <= 4 and node.estimate + margin < node.alpha < 2000


@cfunc
@nogil
@exceptval(check=False)
def pass_reduction(w: Worker, node: NodePtr) -> i32:
    """The plies to take off a null-move search, or 0 for no such search."""
    if not w.rules.null_reduction or node.depth < 3 or not (node.frame - 1).kind:
        return 0
    if (
        node.estimate < node.beta
        or node.frame.static_eval < node.beta - w.rules.null_margin * node.depth // 16
    ):
        return 0
    return (
        w.rules.null_reduction + node.depth // 3 + min((node.estimate - node.beta) // w.rules.null_margin, 3)
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def base_reduction(w: Worker, node: NodePtr) -> i32:
    return w.reductions[min(node.depth, 63) * 64 + min(node.tried, 63)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_late(w: Worker, node: NodePtr) -> bint:
    limit: i32 = w.rules.late_moves + w.rules.late_growth * node.depth * node.depth // 16
    return w.rules.late_moves != 0 and node.tried >= (limit if node.improving else limit // 2)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_futile(w: Worker, node: NodePtr, depth: i32) -> bint:
    margin: i32 = w.rules.futility_base + w.rules.futility_margin * depth
    return w.rules.futility_base != 0 and depth <= 8 and node.frame.static_eval + margin <= node.alpha


@cfunc
@nogil
@exceptval(check=False)
def is_hopeless(w: Worker, node: NodePtr, picker: PickerPtr, rating: i32) -> bint:
    """Whether to skip the current move. It may also tell the picker to skip the quiet moves that are left."""
    if node.best <= -WIN_BOUND:
        return False
    picker.skip_quiet = picker.skip_quiet or is_late(w, node)
    if picker.kind == NOISY:
        loss: i32 = w.rules.noisy_loss * node.depth
        return loss != 0 and picker.stage > GOOD_NOISY and not w.game.gains(picker.current.move, -loss)
    depth: i32 = max(node.depth - base_reduction(w, node) // 1024 + rating // 6000, 0)
    if is_futile(w, node, depth):
        picker.skip_quiet = True
        return True
    if w.rules.history_margin and node.depth <= 5 and rating < -w.rules.history_margin * node.depth:
        return True
    return w.rules.quiet_loss != 0 and not w.game.gains(
        picker.current.move, -w.rules.quiet_loss * depth * depth
    )


@cfunc
@nogil
@exceptval(check=False)
def late_reduction(w: Worker, node: NodePtr, picker: PickerPtr, rating: i32) -> i32:
    """The plies to take off the move just made."""
    if not w.rules.reduction_scale or node.depth < 2 or node.tried <= 1 + (node.frame.height == 0):
        return 0
    amount: i32 = base_reduction(w, node)
    amount += 1500 * node.expect_cut + 600 * (not node.improving) + 700 * (node.frame[1].cutoffs > 2)
    amount -= 700 * node.on_pv + 700 * node.was_pv + 900 * w.game.threatened
    if picker.kind == QUIET:
        amount += 800 * node.noisy_table_move - 900 * (picker.current.move == picker.killer_move)
    else:
        amount -= 1000
    return max((amount - rating // 7) // 1024, 0)
