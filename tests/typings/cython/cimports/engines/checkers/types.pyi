from engines.checkers.types import *
