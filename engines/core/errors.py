"""Errors in a user's input. Each message is one short line that names the cause."""


class InputError(ValueError):
    """Something that a user or a host supplied cannot be used."""


class UnknownGameError(InputError):
    """No game has that name."""


class LimitError(InputError):
    """A search cannot have that time, depth or number of nodes."""


class GameOverError(InputError):
    """A finished game cannot be searched."""


class PositionError(InputError):
    """A position cannot be read or played."""


class OptionError(InputError):
    """An option does not exist, or cannot take the value."""


class RecordError(InputError):
    """A stored file cannot be read."""


class MoveError(InputError):
    """A move cannot be played."""


class UnreadableMoveError(MoveError):
    """The text is not a move in the game's notation."""


class IllegalMoveError(MoveError):
    """The rules forbid the move here."""


class AmbiguousMoveError(MoveError):
    """The text fits more than one legal move."""
