"""Gomoku for hosts: notation, options and the Gomocup protocol."""
