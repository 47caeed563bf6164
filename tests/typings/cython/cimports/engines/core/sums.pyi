from engines.core.sums import *
