"""The words in which abilities are written: the form, the English and the deed of each. Importing declares them."""

from referee.games.star_realms.effects import allying, decks, fighting, gains, heads, scraps, shopping, traits

__all__ = ["allying", "decks", "fighting", "gains", "heads", "scraps", "shopping", "traits"]
