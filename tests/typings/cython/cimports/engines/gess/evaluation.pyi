from engines.gess.evaluation import *
