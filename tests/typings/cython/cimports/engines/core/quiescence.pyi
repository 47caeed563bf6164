from engines.core.quiescence import *
