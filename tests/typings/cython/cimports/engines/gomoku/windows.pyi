from engines.gomoku.windows import *
