from engines.checkers.evaluation import *
