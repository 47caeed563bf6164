"""Chomp: notation, options and the board."""
