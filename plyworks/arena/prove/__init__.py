"""`plyworks prove`: solves a game's opening, and writes the proof as a book."""
