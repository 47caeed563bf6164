from engines.chess.types import *
