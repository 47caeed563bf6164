"""What scripts/benchmark measures: `common` for every game, and a module named after a game for its peers.

Each module lists its `MEASURES`: functions that take a Subject and yield Figures.
"""
