from engines.checkers.movegen import *
