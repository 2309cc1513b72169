"""The map as the table explores it: links, range, contact and supply."""

from collections import Counter
from collections.abc import Iterable

from referee.engine.play import change
from referee.engine.remembering import remembered
from referee.engine.seats import Sender
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import (
    ANY_SYSTEM,
    SYSTEM,
    NumberAfterName,
    announce_new,
    old_or_new,
    require_unused,
)
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import added, lasting
from referee.games.galactic_senate.model.pieces import Link, Planet
from referee.games.galactic_senate.model.reference_sheet import SHEET
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit
from referee.maps.links import LinkMap, Route
from referee.reply import Term

verbs = Verbs(needs="map")


class _Distance(NumberAfterName):
    def read(self, text: str, state: State) -> int:
        if text[0].isdigit() and " " in text:
            raise Misfit("Put commas between the links.")
        return super().read(text, state)


_OTHER_END = ANY_SYSTEM.offering(lambda at: old_or_new("system", at.state.systems, at.state, [at.given["a"]]))
_LINK = Phrase(
    "A B DISTANCE",
    lambda a, b, distance: (a, b, distance),
    a=ANY_SYSTEM.as_uniform(),
    b=_OTHER_END.as_uniform(),
    distance=_Distance(),
)
LINKS = ListOf(_LINK, counts=False)


@verbs.add(
    "link LINKS",
    "joins systems, new ones too: A B DISTANCE[, ...]",
    sent_by=Sender.TABLE,
    example="link Sol Vega 2, Vega Mira 1",
    links=LINKS,
)
def link(play: Senate, links: list[tuple[str, str, int]]) -> None:
    for a, b, distance in links:
        one, other = chart(play, a), chart(play, b)
        play.insist(one != other, "map", f"A link joins two systems, and this one has {one} at both ends.")
        play.insist(distance, "map", "A link's distance is at least 1.")
        if old := link_between(play.state, one, other):
            play.say(f"{change(f'{one} to {other}: distance', old.distance, distance)}.")
            old.distance = distance
        else:
            play.state.links.append(Link([one, other], distance))
            play.say(f"{one} to {other}: distance {distance}.")


def _neighbours(at: At) -> list[str]:
    return [it.other_end(at.given["a"]) for it in at.state.links if at.given["a"] in it.between]


@verbs.add(
    "unlink A B",
    "removes a link",
    sent_by=Sender.TABLE,
    example="unlink Sol Vega",
    a=SYSTEM,
    b=SYSTEM.offering(_neighbours),
)
def unlink(play: Senate, a: str, b: str) -> None:
    old = link_between(play.state, a, b)
    play.insist(old, "map", f"{a} and {b} have no link.")
    play.state.links = [it for it in play.state.links if it is not old]
    play.say(f"{a} and {b} are no longer linked.")


def chart(play: Senate, typed: str) -> str:
    """The system of that name, which is made if there is none."""
    name = ANY_SYSTEM.read(typed, play.state)
    if name not in play.state.systems:
        require_unused(play, name, "system")
        announce_new(play, name, "system", play.state.systems)
        play.state.systems.append(name)
    return name


def link_between(state: State, one: str, other: str) -> Link | None:
    return next((it for it in state.links if one in it.between and other == it.other_end(one)), None)


def links_of(state: State) -> list[tuple[str, str, int]]:
    return [(it.between[0], it.between[1], it.distance) for it in state.links]


def star_map(state: State) -> LinkMap:
    return _mapped(state, state.links)


@remembered
def _mapped(state: State, _: list[Link]) -> LinkMap:
    return LinkMap(links_of(state))


def legs(route: Route) -> list[Term]:
    return [Term(f"{start} → {end}", distance, "route") for start, end, distance in route.links]


def note_exploration(state: State) -> None:
    for player in state.players:
        present = [it.system for it in state.planets_of(player.name)] + [it.at for it in state.ships(player.name)]
        player.explored += [system for system in dict.fromkeys(present) if system not in player.explored]


def extra_range(state: State, player: Player) -> int:
    return player.bonus.range + added(state, player, "range")


def planet_range(state: State, planet: Planet) -> int:
    return sums.reach(state.station_level(planet), extra_range(state, state.player(planet.owner))).total


@remembered
def reached_from(state: State, planet: Planet) -> dict[str, int]:
    by_length = state.options.range == "distance"
    return star_map(state).reach(planet.system, planet_range(state, planet), by_length=by_length)


@remembered
def in_range(state: State, name: str) -> list[str]:
    reached = {system for planet in state.planets_of(name) for system in reached_from(state, planet)}
    return [system for system in state.systems if system in reached]


def _how_far(state: State, planet: Planet, far: int) -> str:
    away = f"distance {far}" if state.options.range == "distance" else plural(far, "link")
    return f"{planet.name} ({away} away, range {planet_range(state, planet)})" if far else f"{planet.name} (there)"


def _reached_by(state: State, name: str, systems: Iterable[str]) -> dict[str, list[str]]:
    reaches = [(planet, reached_from(state, planet)) for planet in state.planets_of(name)]
    found = {it: [_how_far(state, planet, far[it]) for planet, far in reaches if it in far] for it in systems}
    return {system: planets for system, planets in found.items() if planets}


def range_working(state: State, player: Player) -> list[Term]:
    reached = _reached_by(state, player.name, state.systems)
    systems = [Term(f"{system}: {', '.join(planets)}", 1, "range") for system, planets in reached.items()]
    return [*systems, *lasting(state, player, "range", times=0)]


def _contact(state: State, one: str, other: str) -> str:
    """How the two are in contact; empty if they aren't."""
    for seer, seen in ((one, other), (other, one)):
        for planet in state.planets_of(seer):
            reached = reached_from(state, planet)
            for target in state.planets_of(seen):
                if target.system in reached:
                    way = _how_far(state, planet, reached[target.system])
                    return f"{seen}'s {target.name} is in range of {seer}'s {way}"
    return ""


@remembered
def contacts(state: State, name: str) -> list[str]:
    return [other for other in state.names if other != name and _contact(state, name, other)]


def contact_working(state: State, player: Player) -> list[Term]:
    ways = {other.name: _contact(state, player.name, other.name) for other in state.others(player.name)}
    none = "neither has a planet in the other's range"
    return [Term(f"{name}: {way or none}", int(bool(way)), "contact") for name, way in ways.items()]


def require_contact(play: Senate, one: str, other: str) -> None:
    text = f"{one} and {other} have no contact: neither has a planet in the other's range."
    play.require(_contact(play.state, one, other), "contact", text)


def counted_ships(state: State, name: str, system: str) -> Counter[str]:
    return Counter(ship.type for ship in state.ships(name, system if state.options.supply == "local" else None))


@remembered
def suppliers(state: State, name: str, system: str) -> list[Planet]:
    pooled = state.options.supply == "empire"
    return [planet for planet in state.planets_of(name) if pooled or system in reached_from(state, planet)]


def supply(gaps: Gaps, name: str, system: str) -> Sum:
    state, terms = gaps.state, []
    for planet in suppliers(state, name, system):
        far = reached_from(state, planet).get(system)
        label = planet.name if far is None else _how_far(state, planet, far)
        terms.append(Term(f"{label}: {planet.terrain or 'outpost'}", SHEET.supply[planet.kind], "supply-number"))
        if level := state.station_level(planet):
            terms.append(sums.station_supply(level, f" at {planet.name}"))
    if terms:
        terms += lasting(state, state.player(name), "supply")
    if transports := counted_ships(state, name, system)["transport"]:
        each = gaps("transport", "supply")
        terms.append(Term(f"{plural(transports, 'transport')} × {each}", transports * each, "supply-number"))
    return Sum(terms or [Term(f"no planet of {name}'s reaches {system}", 0, "supply")])


def demand(state: State, name: str, system: str) -> Sum:
    return Sum([sums.ship_demand(kind, count) for kind, count in counted_ships(state, name, system).items()])


def shortage(gaps: Gaps, name: str, system: str) -> str:
    """The supply check: what is wrong, or empty."""
    has, needs = supply(gaps, name, system).total, demand(gaps.state, name, system).total
    return f"{name}'s ships at {system} need {needs} supply and have {has}" if needs > has else ""
