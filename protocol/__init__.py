"""The protocols that hosts speak to an engine. Nothing here knows a game."""

VERSION = "0.1.0"
AUTHOR = "the Plyworks developers"
