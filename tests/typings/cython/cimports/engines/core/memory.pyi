from engines.core.memory import *
