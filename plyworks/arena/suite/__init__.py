"""`plyworks suite`: runs an engine on test positions."""
