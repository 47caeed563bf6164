"""`plyworks web`: the browser board."""
