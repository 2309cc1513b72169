"""Rule entries and their search."""
