from engines.checkers.indexing import *
