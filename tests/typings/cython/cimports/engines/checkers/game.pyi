from engines.checkers.game import *
