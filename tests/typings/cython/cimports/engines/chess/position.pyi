from engines.chess.position import *
