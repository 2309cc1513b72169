"""Sternenkinder: The Last Gate. `game.py` puts its parts together."""

from referee.games.sternenkinder.game import Sternenkinder

GAME = Sternenkinder()
