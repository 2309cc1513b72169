"""What `move` offers: the ships that could fly together, and the systems that they could get to."""

from referee.games.galactic_senate.board.galaxy import in_range, star_map
from referee.games.galactic_senate.inputs.gaps import known_figure
from referee.games.galactic_senate.inputs.naming import PLACE, Wanted
from referee.games.galactic_senate.inputs.offers import At, some_of
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.reference_sheet import TRANSPORT, TROOP
from referee.games.galactic_senate.model.state import State
from referee.language.slots import LARGEST_NUMBER, ListOf


def unmoved(state: State, name: str) -> list[Unit]:
    action = state.action_of(name, "movement")
    moved = action.moved if action else []
    return [ship for ship in state.ships(name) if ship.name not in moved]


def _beside(at: At, wanted: list[Wanted]) -> list[Unit]:
    """The unmoved ships in the same system as those that are named by id."""
    named = [it.unit for it in wanted if it.unit]
    return [ship for ship in unmoved(at.state, at.player) if all(ship.at == at.state.system_of(it.at) for it in named)]


def _party(at: At) -> list[Unit]:
    """Those ships, and the troops that their transports could take on."""
    state, named = at.state, [it.unit for it in at.items if it.unit]
    ships = _beside(at, list(at.items))
    ports = {ship.at for ship in ships if ship.type == TRANSPORT}
    troops = [it for it in state.units_of(at.player) if it.type == TROOP and state.system_of(it.at) in ports]
    return [*ships, *(it for it in troops if not it.aboard or it in named)]


def _may_fly(at: At) -> list[Unit]:
    """The ships that the line so far could mean."""
    wanted, start = at.given.get("ships", []), at.given.get("a")
    ships = [ship for ship in _beside(at, wanted) if not start or ship.at == at.state.system_of(start)]
    return [ship for ship in ships if not wanted or any(it.type == ship.type for it in wanted)]


def _within_reach(at: At) -> list[str]:
    """Each start's systems in range, as far as its slowest ship gets. An MP that is not yet known sets no limit."""
    state, ships, reached = at.state, _may_fly(at), set[str]()
    for start in {ship.at for ship in ships}:
        speeds = [known_figure(state, ship, "mp") for ship in ships if ship.at == start]
        mp = LARGEST_NUMBER if None in speeds else min(speed or 0 for speed in speeds)
        reached.update(star_map(state).reach(start, mp, by_length=True))
    return [system for system in in_range(state, at.player) if system in reached]


def _goals(at: At) -> list[str]:
    """Troops can be taken straight to one of their owner's planets."""
    systems = _within_reach(at)
    has_troops = any(it.type == TROOP for it in at.given.get("ships", [])) or at.state.cargo(_may_fly(at))
    return [*systems, *(it.name for it in at.state.planets_of(at.player) if has_troops and it.system in systems)]


def _stops(at: At) -> list[str]:
    """Neither the goal, nor where the fleet would already be."""
    starts = {ship.at for ship in _may_fly(at)}
    here = at.items[-1:] or (starts if len(starts) == 1 else ())
    return [system for system in _within_reach(at) if system not in (*here, at.given["b"])]


FLEET = some_of(_party)
START = PLACE.offering(lambda at: [ship.at for ship in _may_fly(at)])
GOAL = PLACE.offering(_goals)
STOPS = ListOf(PLACE.offering(_stops), counts=False)
