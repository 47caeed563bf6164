"""Gess: rules, evaluation and styles."""
