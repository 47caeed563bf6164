from engines.chomp.solver import *
