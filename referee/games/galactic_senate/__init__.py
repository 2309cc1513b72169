"""The 4X game with a Galactic Senate, of which we hold only the reference sheet."""

from referee.engine.game import Game
from referee.games.galactic_senate.game import WholeGame
from referee.games.galactic_senate.model.state import State


class GalacticSenate(WholeGame):
    """The whole game with its ledger, which is made from it."""

    def ledger(self) -> Game[State]:
        from referee.games.galactic_senate.ledger import Ledger

        return Ledger()


GAME = GalacticSenate()
