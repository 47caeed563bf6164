from engines.chomp.types import *
