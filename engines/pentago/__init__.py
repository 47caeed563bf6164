"""Pentago Swap: rules, evaluation, an exact solver and the styles."""
