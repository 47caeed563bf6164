"""`plyworks verify`: checks the book that `plyworks prove` wrote."""
