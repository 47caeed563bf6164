"""What terminal play and the browser board share: seats, their engines, and views of a game."""
