"""The map, and putting planets and units on it."""
