"""What a player would be sorry to miss."""

from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.market import maybe_in_row
from referee.games.star_realms.state import State


def advice(state: State) -> list[str]:
    player, foe, turn = state.active, state.opponent, state.turn
    if state.winners or player.owes:
        return []
    outposts = state.outposts(foe)
    if turn.combat >= foe.authority + sum(state.box[name].defense for name in outposts):
        first = f"attack {', '.join(outposts)}; " if outposts else ""
        return [f"Lethal: `{first}attack` wins the game for {player.name}."]
    if player.hand:
        return []
    lapsing = [f"`use {name}`" for name in dict.fromkeys(state.unused)]
    lapsing += ["`buy SHIP on top`"] if turn.topdecks and _affords_a_ship(state) else []
    return [f"The hand is played out, and {line} lapses at `end`." for line in lapsing]


def _affords_a_ship(state: State) -> bool:
    for_sale = [state.box[name] for name in maybe_in_row(state) + ([EXPLORER] if state.explorers else [])]
    return any(not card.is_base and card.cost <= state.turn.trade for card in for_sale)
