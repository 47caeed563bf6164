from engines.pentago.rules import *
