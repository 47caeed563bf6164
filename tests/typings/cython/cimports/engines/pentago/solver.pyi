from engines.pentago.solver import *
