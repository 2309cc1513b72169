"""The strategic map and the movement phase."""
