"""Who is a threat to whom, and how much hull a side can have in a system, as far as the referee knows."""

from collections.abc import Iterable

from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.holdings import flagship, holder_of, ship_class
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.fleets.contents import rostered
from referee.games.sternenkinder.fleets.holds import fittings, ships_in
from referee.games.sternenkinder.fleets.neutrals import SPARED, band_of, neutral_ships
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import NEUTRAL

UNKNOWN = 999  # hull, of a side whose ships the table has not entered


def hostile_neutrals(state: State, player: Player, label: str) -> list[str]:
    """The neutral fleets there that don't spare the player's government."""
    bands = {name: band_of(state, state.neutral.pieces[name]) for name in state.neutral.pieces_at(label)}
    return [name for name, band in bands.items() if band not in SPARED or holder_of(state, SPARED[band]) is not player]


def foes_at(state: State, player: Player, label: str) -> list[Player]:
    """The sides with a fleet there that would fight the player."""
    enemies = [it for it in map(state.player, state.enemies(player)) if it.fleets_at(label)]
    return [*enemies, state.neutral] if hostile_neutrals(state, player, label) else enemies


def hull(state: State, player: Player, ships: Iterable[Blueprint]) -> int:
    """Of military ships. In easy combat, protection adds to each."""
    plating = total(state, player, "protection") if state.easy and player.name != NEUTRAL else 0
    plated = ("fleet", *(unit.id for unit in units().values() if unit.kind == "unique")) if plating else ()
    return sum(ship.hull + (plating if ship.unit.id in plated else 0) for ship in ships)


def neutral_hull(state: State, label: str) -> int:
    ships = neutral_ships(state, state.neutral.pieces_at(label))
    return sum(units()[unit].hull for unit in ships)


def most_hull(state: State, player: Player, *, secretly: bool = False) -> int:
    """Of all the player's warships, each in its sturdiest known fitting. Rosters and equipment are secret."""
    secret = ships_in(state, player, rostered(player)) if secretly else []
    found = int(bool(flagship(player)))
    for unit in player.units:
        known = [
            *fittings(state, unit, player if secretly else None),
            *(ship for ship in secret if ship.unit.id == unit),
        ]
        most = max((hull(state, player, [ship]) for ship in known), default=0)
        if unit == "sovereignty":  # it is rebuilt on any hull of its class
            size = ship_class(player, unit)
            most = max(most, *(it.hull for it in units().values() if it.kind == "hull" and it.size == size))
        found += most
    return found


def hull_range(state: State, side: Player, label: str) -> tuple[int, int]:
    """The least and the most that its fleets there can have. It reads the rosters."""
    fleets = side.fleets_at(label)
    if side.name == NEUTRAL:
        known = neutral_hull(state, label)
        return max(known, len(fleets)), known or (UNKNOWN if fleets else 0)
    known = hull(state, side, ships_in(state, side, fleets))
    unknown = sum(not side.pieces[name].roster for name in fleets)
    if not unknown:
        return known, known
    owned = most_hull(state, side, secretly=True)
    spare = owned - hull(state, side, ships_in(state, side, rostered(side))) if owned else UNKNOWN
    return known + unknown, known + max(unknown, spare)
