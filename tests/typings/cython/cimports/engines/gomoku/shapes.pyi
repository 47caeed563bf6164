from engines.gomoku.shapes import *
