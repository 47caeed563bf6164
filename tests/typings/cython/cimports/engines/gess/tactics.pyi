from engines.gess.tactics import *
