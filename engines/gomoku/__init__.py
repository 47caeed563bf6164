"""Gomoku: rules, line patterns, threat search and the classic styles."""
