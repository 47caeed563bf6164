"""Chomp: rules, an exact solver and the styles."""
