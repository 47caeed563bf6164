"""Plays games, labels positions and trains an evaluation network."""
