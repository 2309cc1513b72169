"""The slots that several chapters narrow alike: to one's own things, or to those not named yet."""

from collections import Counter
from collections.abc import Callable, Iterable

from referee.games.galactic_senate.inputs.gaps import priced
from referee.games.galactic_senate.inputs.naming import (
    LEADER,
    PLANET,
    PLAYER,
    UNITS,
    Wanted,
    Word,
    old_or_new,
    terrains,
)
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.state import Player, State
from referee.language.cursor import Cursor
from referee.language.slots import ListOf, Offer

At = Cursor[State]


def names_of(things: Iterable[Player | Planet | Unit | Leader]) -> list[str]:
    return [thing.name for thing in things]


def own_planets(at: At) -> list[str]:
    return names_of(at.state.planets_of(at.player))


def own_colonies(at: At) -> list[str]:
    return names_of(at.state.colonies_of(at.player))


def own_units(at: At) -> list[Unit]:
    return at.state.units_of(at.player)


def some_of(units: Callable[[At], Iterable[Unit]]) -> ListOf[Wanted, State]:
    """A list of units that offers each of those once by its id, and the types of which there are several."""

    def left(at: At) -> list[str]:
        listed, offered = [wanted.unit for wanted in at.items], list(units(at))
        several = [kind for kind, count in Counter(unit.type for unit in offered).items() if count > 1]
        return [*several, *names_of(unit for unit in offered if unit not in listed)]

    return ListOf(UNITS.item.offering(left))


def _leaders_on_offer(at: At) -> list[Offer]:
    """The referee has heard of a leader whose figures are defined."""
    state = at.state
    taken = [*names_of(state.leaders), *state.dead, *terrains(state)]
    return old_or_new("leader", [*priced(state, "hire"), *priced(state, "upkeep")], state, taken)


OWN_PLANET = PLANET.offering(own_planets)
OWN_COLONY = PLANET.offering(own_colonies)
OWN_LEADER = LEADER.offering(lambda at: names_of(at.state.leaders_of(at.player)))
OWN_UNIT = UNITS.item.offering(lambda at: names_of(own_units(at)))
OWN_UNITS = some_of(own_units)
OTHER_PLAYER = PLAYER.offering(lambda at: names_of(at.state.others(at.player)))
NEW_LEADER = Word("leader").offering(_leaders_on_offer)
