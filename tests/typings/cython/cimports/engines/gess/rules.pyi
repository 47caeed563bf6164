from engines.gess.rules import *
