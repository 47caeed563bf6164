from engines.gess.types import *
