from engines.chess.game import *
