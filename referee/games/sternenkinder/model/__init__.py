"""The state of a game, the words that name its parts, and whose turn it is."""
