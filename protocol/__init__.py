"""The protocols that hosts speak to an engine. Nothing here knows a game."""
