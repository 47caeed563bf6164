from engines.core.bits import *
