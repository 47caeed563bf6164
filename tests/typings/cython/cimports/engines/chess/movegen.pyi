from engines.chess.movegen import *
