from engines.gomoku.fours import *
