"""What cards do: one vocabulary for printed and defined effects, and their lines in the sums."""
