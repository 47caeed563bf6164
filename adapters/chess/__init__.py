"""Chess: FEN, UCI moves, PGN, books and tablebases."""
