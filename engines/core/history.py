"""What one thread has learnt: which moves cause cut-offs, and where the evaluation errs."""

from cython import address, cast, cclass, cfunc, declare, exceptval, final, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import I16Ptr, U64Ptr, clamp, i32, magnitude, prefetch, u64
from cython.cimports.plyworks.engines.core.frame import FailuresPtr, FramePtr
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import QUIET, Candidate, CandidatePtr, Score


@cfunc
@inline
@nogil
@exceptval(check=False)
def nudge(cell: I16Ptr, bonus: i32) -> void:
    """Adds a bonus that fades as the cell nears 8,192 either way."""
    cell[0] += bonus - cell[0] * magnitude(bonus) // 8192


@cfunc
@inline
@nogil
@exceptval(check=False)
def quiet_rating(main: I16Ptr, frame: FramePtr, move: CandidatePtr) -> i32:
    follow: i32 = move.follow
    return (
        main[move.index]
        + (frame - 1).replies[follow]
        + (frame - 2).replies[follow]
        + (frame - 4).replies[follow] // 2
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def correction_slot(table: i32, key: u64, turn: i32) -> i32:
    return cast(i32, (table * 16384 + (key & 16383)) * 2 + turn)


@cfunc
@inline
@nogil
@exceptval(check=False)
def last_moves_key(frame: FramePtr) -> u64:
    return (frame - 1).follow * 2531 + (frame - 2).follow


@final
@cclass
class History(Memory):
    def __init__(self, follow_size: i32, facets: i32) -> None:
        self.follow_size = follow_size
        self.facets = facets
        self.main: I16Ptr = cast(I16Ptr, self.reserve(65536 * 2))
        # A row for each earlier move, and a last one for a pass.
        self.continuation: I16Ptr = cast(I16Ptr, self.reserve((follow_size + 1) * follow_size * 2))
        # A table for each facet, and a last one for the two latest moves.
        self.corrections: I16Ptr = cast(I16Ptr, self.reserve(correction_slot(facets + 1, 0, 0) * 2))

    @cfunc
    @nogil
    @exceptval(check=False)
    def rating(self, frame: FramePtr, move: CandidatePtr, kind: i32) -> i32:
        return quiet_rating(self.main, frame, move) if kind == QUIET else self.main[move.index]

    @cfunc
    @nogil
    @exceptval(check=False)
    def rate_all(self, frame: FramePtr, moves: CandidatePtr, count: i32, kind: i32) -> void:
        """Adds each move's rating to its order."""
        i: i32
        if kind == QUIET:
            for i in range(count):
                moves[i].order += quiet_rating(self.main, frame, moves + i)
        else:
            for i in range(count):
                moves[i].order += self.main[moves[i].index]

    @cfunc
    @nogil
    @exceptval(check=False)
    def reward(self, frame: FramePtr, move: CandidatePtr, kind: i32, bonus: i32) -> void:
        nudge(self.main + move.index, bonus)
        if kind == QUIET and self.follow_size > 1:
            nudge((frame - 1).replies + move.follow, bonus)
            nudge((frame - 2).replies + move.follow, bonus)
            nudge((frame - 4).replies + move.follow, bonus // 2)

    @cfunc
    @nogil
    @exceptval(check=False)
    def reward_cutoff(
        self, frame: FramePtr, move: CandidatePtr, kind: i32, depth: i32, failures: FailuresPtr
    ) -> void:
        """Raises the move that cut off, and lowers those tried before it."""
        bonus: i32 = min(150 * depth - 70, 1400)
        self.reward(frame, move, kind, bonus)
        i: i32
        for i in range(failures.count):
            if kind == QUIET or failures.kinds[i] != QUIET:
                self.reward(frame, address(failures.moves[i]), failures.kinds[i], -bonus)

    @cfunc
    @nogil
    @exceptval(check=False)
    def reward_last_move(self, frame: FramePtr, bonus: i32) -> void:
        """Raises the move that led to this node, if it was quiet."""
        move = declare(Candidate)
        if (frame - 1).kind == QUIET:
            move.index = (frame - 1).index
            move.follow = (frame - 1).follow
            self.reward(frame - 1, address(move), QUIET, bonus)

    @cfunc
    @nogil
    @exceptval(check=False)
    def fetch_corrections(self, facets: U64Ptr, turn: i32) -> void:
        i: i32
        for i in range(self.facets):
            prefetch(self.corrections + correction_slot(i, facets[i], turn))

    @cfunc
    @nogil
    @exceptval(check=False)
    def correction(self, frame: FramePtr, facets: U64Ptr, turn: i32) -> Score:
        """How much searches have differed from the evaluation in positions like this one."""
        total: i32 = self.corrections[correction_slot(self.facets, last_moves_key(frame), turn)]
        i: i32
        for i in range(self.facets):
            total += self.corrections[correction_slot(i, facets[i], turn)]
        return total // 150

    @cfunc
    @nogil
    @exceptval(check=False)
    def correct(self, frame: FramePtr, facets: U64Ptr, turn: i32, error: Score, depth: i32) -> void:
        bonus: i32 = clamp(error * depth * 2, -2048, 2048)
        nudge(self.corrections + correction_slot(self.facets, last_moves_key(frame), turn), bonus)
        i: i32
        for i in range(self.facets):
            nudge(self.corrections + correction_slot(i, facets[i], turn), bonus)
