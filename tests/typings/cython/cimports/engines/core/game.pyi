from engines.core.game import *
