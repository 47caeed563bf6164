from engines.chess.squares import *
