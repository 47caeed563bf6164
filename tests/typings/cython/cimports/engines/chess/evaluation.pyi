from engines.chess.evaluation import *
