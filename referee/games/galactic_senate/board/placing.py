"""Putting pieces on the board and taking them off."""

from collections.abc import Callable, Iterable

from referee.engine.play import change
from referee.english import joined
from referee.errors import Refused
from referee.games.galactic_senate.actions import require_own
from referee.games.galactic_senate.inputs.gaps import known_figure
from referee.games.galactic_senate.inputs.naming import Wanted
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import SHIPS, STATION
from referee.games.galactic_senate.model.state import Player, Senate, State

MOST_UNITS = 2000


def pick(play: Senate, wanted: list[Wanted], eligible: Callable[[Unit], object], lacking: str) -> list[Unit]:
    """The units named, and for each bare type the lowest-numbered eligible one. `lacking` has {} for the type."""
    named = [it.unit for it in wanted if it.unit]
    for unit in named:
        play.insist(named.count(unit) == 1, "names", f"{unit.name} is named twice.")
    spare = sorted(
        (unit for unit in play.state.units if eligible(unit) and unit not in named), key=lambda it: it.number
    )
    picked = []
    for it in wanted:
        found = it.unit or next((unit for unit in spare if unit.type == it.type), None)
        if found is None:
            raise Refused("ownership", lacking.format(it.type))
        picked.append(found)
        spare = [unit for unit in spare if unit is not found]
    return picked


def pick_one_own(play: Senate, player: Player, wanted: Wanted, fits: Callable[[Unit], object]) -> Unit:
    """A bare type means the lowest-numbered one that fits. If none does, the first, for the rule to refuse."""
    fitting = [unit for unit in play.state.units_of(player.name) if unit.type == wanted.type and fits(unit)]
    meant = wanted.unit or min(fitting, key=lambda unit: unit.number, default=None)
    return pick_own(play, player, [Wanted(wanted.type, meant)])[0]


def pick_own(play: Senate, player: Player, wanted: list[Wanted]) -> list[Unit]:
    units = pick(play, wanted, lambda unit: unit.owner == player.name, f"{player.name} has too few of the type {{}}.")
    for unit in units:
        require_own(play, player, unit)
    return units


def require_on_board(play: Senate, units: list[Unit]) -> None:
    """For after a held line's wait, in which a correction may have taken one off."""
    for unit in units:
        play.insist(unit in play.state.units, "names", f"{unit.name} has left the board.")


def listed(units: list[Unit]) -> str:
    return joined(unit.name for unit in units)


def new_unit(play: Senate, owner: str, kind: str, place: str) -> Unit:
    """A ship goes to the place's system. A station adds a level to the one that is there."""
    state = play.state
    play.insist(len(state.units) < MOST_UNITS, "names", f"The referee tracks at most {MOST_UNITS} units.")
    if kind == STATION:
        if station := state.station(state.planet(place)):
            station.number += 1
            return station
        unit = Unit(kind, 1, state.planet(place).owner, place)
    else:
        state.numbered[kind] = state.numbered.get(kind, 0) + 1
        unit = Unit(kind, state.numbered[kind], owner, state.system_of(place) if kind in SHIPS else place)
    state.units.append(unit)
    return unit


def place_units(play: Senate, owner: str, kinds: list[str], place: str) -> None:
    units = {unit.name: unit for unit in [new_unit(play, owner, kind, place) for kind in kinds]}
    names = (f"a level {unit.number} station" if unit.is_station else name for name, unit in units.items())
    play.instruct(f"{owner}: place {joined(names)} at {place}.")


def remove(play: Senate, units: list[Unit]) -> None:
    if lost := [troop for troop in play.state.cargo(units) if troop not in units]:
        play.warn(f"Lost with the transport: {listed(lost)}.")
        units = [*units, *lost]
    play.state.units = [unit for unit in play.state.units if unit not in units]
    play.instruct(f"Take {listed(units)} off the board.")


def damage(play: Senate, unit: Unit, points: int, armour: int) -> None:
    old, unit.damage = unit.damage, unit.damage + points
    destroyed = unit.damage >= armour
    told = f"{change(f'{unit.name}: damage', old, unit.damage)}, armour {armour}"
    play.say(f"{told}: destroyed." if destroyed else f"{told}.")
    if destroyed:
        remove(play, [unit])


def warn_of_wrecks(play: Senate, units: Iterable[Unit]) -> None:
    """After armour has fallen. The sheet doesn't say whether old damage then destroys a unit, so the table does."""
    for unit in units:
        armour = known_figure(play.state, unit, "armour")
        if armour is not None and unit.damage >= armour:
            ways = f"`lose {unit.name}`, or `set {unit.at if unit.is_station else unit.name}.damage {armour - 1}`"
            play.warn(f"{unit.name} now has damage {unit.damage} and armour {armour}: {ways}.")


def hand_over(state: State, planet: Planet, new_owner: str) -> None:
    """Its owner's troops and station go with a planet. Their leaders and capital don't."""
    old = state.player(planet.owner)
    if old.name == new_owner:
        return
    vacate(state, planet)
    planet.owner = new_owner
    for unit in state.units_of(old.name):
        if unit.at == planet.name:
            unit.owner = new_owner
    if state.is_homeworld(planet) and not state.player(new_owner).capital:
        state.player(new_owner).capital = planet.name


def vacate(state: State, planet: Planet) -> None:
    """Takes its owner's leaders and capital off a planet that is being lost."""
    owner = state.player(planet.owner)
    for leader in state.leaders_of(owner.name):
        if leader.at == planet.name:
            leader.at = None
    if owner.capital == planet.name:
        has_home = owner.home and owner.home != planet.name and state.planet(owner.home).owner == owner.name
        owner.capital = owner.home if has_home else None
