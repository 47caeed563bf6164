from engines.gomoku.board import *
