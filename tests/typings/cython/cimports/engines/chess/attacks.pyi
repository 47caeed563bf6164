from engines.chess.attacks import *
