"""Turns and phases, the end phase, and the end of the game."""
