from engines.checkers.tables import *
