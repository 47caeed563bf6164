from scripts.training.buffers import *
