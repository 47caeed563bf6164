from engines.pentago.types import *
