from engines.pentago.sight import *
