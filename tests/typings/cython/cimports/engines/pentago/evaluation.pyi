from engines.pentago.evaluation import *
