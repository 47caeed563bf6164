"""What the terminal, the browser and `analyse` share: seats, engines, views of a game, and its review."""
