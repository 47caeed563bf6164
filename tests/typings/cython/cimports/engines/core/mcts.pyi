from engines.core.mcts import *
