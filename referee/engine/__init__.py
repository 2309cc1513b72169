"""What every game is made of, and how a command runs through its rules. Nothing here names a game."""
