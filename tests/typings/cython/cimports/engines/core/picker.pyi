from engines.core.picker import *
