"""Democracy and federation, and the failed sovereign."""

from referee.engine.play import change
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.data.tables import SOVEREIGN
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.politics.contracts import leave_federation
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use

procedures = Procedures()


@procedures.used("withdrawal")
def withdraw(use: Use) -> None:
    price, use.price = use.price, None
    use.needs(len(use.state.federation(use.player)) > 1, f"{use.player.name} is in no federation.")
    use.begin(f"{use.player.name} withdraws.")
    leave_federation(use.play, use.player, price)


@procedures.special("new wolken")
def reward_members(play: Stern, player: Player, _: Occasion) -> None:
    for name in play.state.federation(player):
        award(play, play.state.player(name), 1, "the new wolken", "new-wolken")


@procedures.used(SOVEREIGN)
def clear_eye(use: Use) -> None:
    eyes = use.state.eyes.get(SOVEREIGN, 0)
    use.needs(eyes, "There is no eye on that law.")
    use.begin(f"{change(SOVEREIGN.capitalize() + ': eyes', eyes, eyes - 1)}.")
    use.state.eyes[SOVEREIGN] = eyes - 1
