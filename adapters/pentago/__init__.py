"""Pentago Swap: notation, the board and the course server's protocol."""
