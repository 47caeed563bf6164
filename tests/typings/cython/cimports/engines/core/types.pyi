from engines.core.types import *
