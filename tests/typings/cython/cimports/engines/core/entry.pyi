from engines.core.entry import *
