"""What a new game starts with: its players, its options, and how much of it is tracked."""
