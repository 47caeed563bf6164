"""The protocols that hosts speak to an engine. Nothing here knows a game."""

VERSION = "0.1.0"
AUTHOR = "the Plyworks developers"
NO_SCORE = "no score"  # an `info string` under `debug on`: the next `info` has its `cp 0` only for hosts
