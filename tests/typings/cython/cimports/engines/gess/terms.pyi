from engines.gess.terms import *
