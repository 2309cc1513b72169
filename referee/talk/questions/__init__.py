"""Questions about the game in hand."""
