"""What a player would be sorry to miss."""

from referee.engine.visibility import OWNER, Guarded
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.combat import defense, shield_of
from referee.games.star_realms.market import maybe_in_row
from referee.games.star_realms.secrets import is_met
from referee.games.star_realms.state import State
from referee.games.star_realms.targets import shields, victims


def advice(state: State) -> list[str | Guarded[str]]:
    player = state.active
    if state.winners or player.owes:
        return []
    return [*(_lethal(state) or _lapsing(state)), *_missions(state)]


def _lethal(state: State) -> list[str]:
    found = []
    for foe in victims(state, state.active)[: 1 if state.options.format == "hydra" else None]:
        outposts = shields(state, foe)
        needed = foe.authority + shield_of(state, foe) + sum(defense(state, *it) for it in outposts)
        if state.turn.combat >= needed:
            first = f"attack {', '.join(name for _, name in outposts)}; " if outposts else ""
            if len(state.foes(state.active)) <= len(state.side(foe)):
                found.append(f"Lethal: `{first}attack` wins the game for {state.active.name}.")
            else:
                found.append(f"Lethal: `{first}attack {foe.name}` puts {foe.name} out.")
    return found


def _lapsing(state: State) -> list[str]:
    if state.active.hand:
        return []
    lapsing = [f"`use {name}`" for name in dict.fromkeys(state.unused) if state.box[name].kind != "tech"]
    lapsing += ["`buy SHIP on top`"] if state.turn.topdecks and _affords_a_ship(state) else []
    return [f"The hand is played out, and {line} lapses at `end`." for line in lapsing]


def _missions(state: State) -> list[Guarded[str]]:
    player = state.active
    open_ones = (name for name in player.secrets if state.box[name].kind == "mission" and not state.tally.mission_done)
    met = [name for name in open_ones if is_met(state, player, name)]
    return [Guarded(f"You have met the goal of {name}: `reveal {name}`.", OWNER, player.name) for name in met]


def _affords_a_ship(state: State) -> bool:
    for_sale = [state.box[name] for name in maybe_in_row(state) + ([EXPLORER] if state.explorers else [])]
    return any(card.is_ship and card.cost <= state.turn.trade for card in for_sale)
