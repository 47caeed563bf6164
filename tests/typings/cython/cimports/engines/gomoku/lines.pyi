from engines.gomoku.lines import *
