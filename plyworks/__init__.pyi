from plyworks.adapters.records import Node, Tree
from plyworks.adapters.registry import GAMES
from plyworks.board import Board, Outcome
from plyworks.engine import Analysis, Engine
from plyworks.engine_process import EngineProcess
from plyworks.engines.core.errors import (
    AmbiguousMoveError,
    GameOverError,
    IllegalMoveError,
    InputError,
    LimitError,
    MoveError,
    OptionError,
    PositionError,
    RecordError,
    UnknownGameError,
    UnreadableMoveError,
)
from plyworks.engines.core.result import Result
from plyworks.files import format_games, parse_games, read_games, write_games
from plyworks.protocol.adapter import Cell, Point
from plyworks.protocol.process import EngineError, EngineTimeout

__all__ = [
    "GAMES",
    "AmbiguousMoveError",
    "Analysis",
    "Board",
    "Cell",
    "Engine",
    "EngineError",
    "EngineProcess",
    "EngineTimeout",
    "GameOverError",
    "IllegalMoveError",
    "InputError",
    "LimitError",
    "MoveError",
    "Node",
    "OptionError",
    "Outcome",
    "Point",
    "PositionError",
    "RecordError",
    "Result",
    "Tree",
    "UnknownGameError",
    "UnreadableMoveError",
    "format_games",
    "parse_games",
    "read_games",
    "write_games",
]
