from engines.core.network import *
