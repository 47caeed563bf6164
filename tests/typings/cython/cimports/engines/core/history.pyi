from engines.core.history import *
