from engines.gomoku.patterns import *
