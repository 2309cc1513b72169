"""What can be played now: built step by step, listed, completed and previewed."""
