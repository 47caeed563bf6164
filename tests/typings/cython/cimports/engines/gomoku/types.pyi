from engines.gomoku.types import *
