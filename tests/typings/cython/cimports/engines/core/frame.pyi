from engines.core.frame import *
