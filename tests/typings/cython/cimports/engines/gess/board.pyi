from engines.gess.board import *
