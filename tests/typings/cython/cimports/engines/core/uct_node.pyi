from engines.core.uct_node import *
