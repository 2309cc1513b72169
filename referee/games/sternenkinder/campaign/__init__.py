"""Battles in a game: what they start from, and what they leave behind."""
