"""The pruning parameters that a game gives the shared alpha-beta."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchParameters:
    """Margins are scores. A rule is off where its first field is 0, so the default is a full-width search."""

    max_height: int = 128  # plies from the root, at most 1,000
    continuation_size: int = 1  # Candidate.continuation_index is below this; the table takes its square
    correction_keys: int = 0  # how many of Game.correction_keys correct the evaluation, at most 4
    aspiration_window: int = 0  # half-width of the first window
    check_extension_depth: int = (
        0  # depth up to which a move that leaves the opponent threatened costs no depth
    )
    one_reply_extension: int = 0  # 1: the only answer to a threat costs no depth
    rfp_depth: int = 0  # reverse futility: cut off when the evaluation beats beta ...
    rfp_margin: int = 0  # ... by this much a ply
    razor_margin: int = 0  # drop into quiescence when this much a ply below alpha
    nmp_reduction: int = 0  # base reduction of the null-move search
    nmp_margin: int = 200  # one ply more for each such margin above beta
    probcut_margin: int = 0  # cut off when a noisy move beats beta by this in a shallow search ...
    probcut_quiet: int = 0  # ... or, with 1, any move does
    iir_depth: int = 0  # from this depth, a node with no table move loses a ply
    singular_depth: int = 0  # from this depth, extend a table move that is better than the rest ...
    singular_margin: int = 16  # ... by this many sixteenths a ply
    lmp_base: int = 0  # skip quiet moves after this many, plus ...
    lmp_scale: int = 16  # ... this many sixteenths of depth squared; half of all that when not improving
    futility_base: int = 0  # skip quiet moves when the evaluation is this far below alpha ...
    futility_margin: int = 0  # ... plus this much a ply
    history_margin: int = 0  # skip a quiet move whose history is below minus this a ply
    see_quiet_margin: int = 0  # skip a quiet move that loses this much times depth squared
    see_noisy_margin: int = 0  # skip a noisy move that loses this much a ply
    lmr_scale: int = 0  # late move reduction in 1/1024 plies: this x ln(depth) x ln(move number) ...
    lmr_base: int = 0  # ... plus this
    qsearch_plies: int = 64  # noisy moves are followed this far past the horizon
    qsearch_margin: int = 0  # this far below alpha, only moves that win something are followed
    forced_captures: int = 0  # 1: to be threatened is to have a noisy move, and one must be played
    tt_depth: int = 0  # shallower nodes do without the table, and a static cut-off comes before it
