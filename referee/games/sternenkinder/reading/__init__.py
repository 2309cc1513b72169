"""What the table can look at and correct: paths, views, sums and rule entries."""
