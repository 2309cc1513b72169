"""Where a starbase is built: one to a system."""

from referee.english import joined
from referee.games.sternenkinder.fleets.holds import (
    built_starbases,
    is_starbase,
    starbases_in,
)
from referee.games.sternenkinder.galaxy.pieces import shipyards
from referee.games.sternenkinder.model.state import Player, Stern


def starbase_sites(play: Stern, player: Player, names: list[str], label: str) -> list[str]:
    """Of units about to be delivered. Without a hex, each goes to the first open shipyard that has none."""
    state, count = play.state, sum(map(is_starbase, names))
    if not count or not state.has_map:
        return []
    yards = [label] if label else [yard for yard in shipyards(state, player) if not state.at(yard).blockade]
    free = [yard for yard in yards if not starbases_in(play, yard)]
    text = f"A system holds one starbase, which leaves room for {len(free) or 'none'} in {joined(yards)}."
    play.require(count <= len(free), "starbases", text)
    return free[:count]


def place_starbases(play: Stern, player: Player, sites: list[str]) -> None:
    if sites:
        player.starbases = [*built_starbases(player), *sites]
    for yard in sites:
        player.this_round.used.append(f"starbase in {yard}")
        play.instruct(f"The starbase stands in {yard}, and is a shipyard from next round.")
