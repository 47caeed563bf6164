from engines.checkers.board import *
