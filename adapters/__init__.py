"""One package a game: notation, options, board drawing, records and main()."""
