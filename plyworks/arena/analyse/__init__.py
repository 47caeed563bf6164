"""`plyworks analyse`: annotates the games of a file."""
