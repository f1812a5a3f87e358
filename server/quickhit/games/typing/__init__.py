"""What the typing games share. Not a game."""
