from engines.core.clock import *
