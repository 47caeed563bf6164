from engines.core.worker import *
