"""What all games share: the Game and Player interfaces, and the searches."""
