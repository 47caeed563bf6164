from engines.chess.tables import *
