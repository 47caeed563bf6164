from engines.checkers.rules import *
