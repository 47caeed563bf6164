"""`plyworks play`: a game in the terminal."""
