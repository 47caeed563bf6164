from engines.core.node import *
