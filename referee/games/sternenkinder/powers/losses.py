"""What follows from the loss of a unique or neutral unit."""

from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.bookkeeping.prices import credit
from referee.games.sternenkinder.crises import competitive_war, kraken, omega
from referee.games.sternenkinder.data.tables import PIRATE_BASES, SEELE_SHIPS
from referee.games.sternenkinder.economy.bankruptcy import review_debts
from referee.games.sternenkinder.economy.forces import list_price
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.politics.kosme import kosme_price


def aftermath(play: Stern, loser: Player, names: list[str], by: Player | None) -> None:
    state, victor = play.state, by if by and by.name != NEUTRAL else None
    for name in names:
        if name in (*SEELE_SHIPS, *PIRATE_BASES) and name not in state.gone:
            state.gone.append(name)
        if name == "sovereignty":
            if name not in loser.once:
                loser.once.append(name)
            if victor:
                award(play, victor, 1, f"destroyed {loser.name}'s Sovereignty", "sovereignty")
        elif name == "hegemony":
            omega.hegemony_falls(play, loser, by)
        elif name in PIRATE_BASES:
            kraken.base_falls(play, victor)
        elif name.startswith("cult") and victor and "cult" in state.crisis:
            credit(play, victor, {guessed(play, "cult", "research"): list_price(name)}, f"a {name} destroyed")
        elif is_kosme(name) and loser.name != NEUTRAL:
            credit(play, loser, {"culture": -kosme_price(state, loser, name).due("culture")}, f"{name} lost")
            review_debts(play, loser)
    if loser.name == NEUTRAL:
        if any(map(is_kosme, names)) and not any(map(is_kosme, loser.units)) and not state.engagement:
            omega.kosme_falls(play, victor)
        if not loser.units:
            competitive_war.end(play)
