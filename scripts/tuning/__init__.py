"""Self-play, weight fitting and fixed-node duels, for any game."""
