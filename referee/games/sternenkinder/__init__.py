"""Sternenkinder: The Last Gate. `game.py` puts its parts together."""

from referee.engine.game import Game
from referee.games.sternenkinder.game import WholeGame
from referee.games.sternenkinder.model.state import State


class Sternenkinder(WholeGame):
    """The whole game with its ledger, which is made from it."""

    def ledger(self) -> Game[State]:
        from referee.games.sternenkinder.ledger.game import Ledger

        return Ledger()


GAME = Sternenkinder()
