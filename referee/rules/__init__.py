"""Opening a game's rulebook, and answering questions from it."""
