"""The Movement action, and the fighting that it leads to."""
