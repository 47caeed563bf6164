from engines.gomoku.rules import *
