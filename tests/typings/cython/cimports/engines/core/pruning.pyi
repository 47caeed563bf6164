from engines.core.pruning import *
