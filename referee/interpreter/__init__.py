"""Reading a line, and carrying out its commands on a draft of the game."""
