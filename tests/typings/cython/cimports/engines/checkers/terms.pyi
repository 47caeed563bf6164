from engines.checkers.terms import *
