from engines.gess.movegen import *
