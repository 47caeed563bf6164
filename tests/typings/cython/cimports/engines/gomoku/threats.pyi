from engines.gomoku.threats import *
