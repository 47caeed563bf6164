from engines.gess.inputs import *
