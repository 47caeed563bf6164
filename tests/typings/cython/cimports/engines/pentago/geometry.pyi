from engines.pentago.geometry import *
