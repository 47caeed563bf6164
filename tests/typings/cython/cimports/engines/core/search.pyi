from engines.core.search import *
