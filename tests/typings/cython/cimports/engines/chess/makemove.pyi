from engines.chess.makemove import *
