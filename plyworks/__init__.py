"""Engines for chess, checkers, gomoku, Gess, Pentago Swap and Chomp."""
