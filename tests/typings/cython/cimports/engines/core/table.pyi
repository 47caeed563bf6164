from engines.core.table import *
