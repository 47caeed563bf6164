"""Shapes and moves, for Python code. A shape is its row lengths from the bottom, a byte each."""

MAX_SIDE = 26
POISON = 1  # the move a1
B2 = POISON + MAX_SIDE + 1

# For each length, a table for `bytes.translate` that cuts rows down to it.
_CUT = [bytes(range(length)).ljust(256, bytes([length])) for length in range(MAX_SIDE)]


def encode(column: int, row: int) -> int:
    return 1 + row * MAX_SIDE + column


def decode(move: int) -> tuple[int, int]:
    """The move's column and row."""
    row, column = divmod(move - 1, MAX_SIDE)
    return column, row


def bite(shape: bytes, move: int) -> bytes:
    column, row = decode(move)
    return shape[:row] + shape[row:].translate(_CUT[column])


def moves_of(shape: bytes) -> list[int]:
    return [encode(column, row) for row, length in enumerate(shape) for column in range(length)]


def corners(shape: bytes) -> list[int]:
    """The moves that take one square."""
    rows = enumerate(zip(shape, [*shape[1:], 0], strict=True))
    return [encode(length - 1, row) for row, (length, above) in rows if length > above]


def height(shape: bytes) -> int:
    return len(shape) - shape.count(0)


def has_equal_arms(shape: bytes) -> bool:
    """Whether b2 is there, and leaves two arms of one length. That wins: each bite can be mirrored."""
    return shape[0] == height(shape) > 1 and shape[1] > 1
