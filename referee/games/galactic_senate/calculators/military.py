"""The sums of movement and combat."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from referee.engine.sums import Calculator, Result, Sum
from referee.english import percent, plural
from referee.errors import Invalid, Refused
from referee.games.galactic_senate.board import galaxy
from referee.games.galactic_senate.calculators.answers import Counts, OfAPlayer, answer, player_meant
from referee.games.galactic_senate.inputs.gaps import MOST_SIDES, Gaps, defined, read_gap
from referee.games.galactic_senate.inputs.naming import SIGNED, SYSTEM
from referee.games.galactic_senate.military.attack_rolls import hit_chance
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import added
from referee.games.galactic_senate.model.reference_sheet import SHEET
from referee.games.galactic_senate.model.state import State
from referee.language.keys import Key
from referee.language.names import fold, resolve
from referee.language.slots import Number, Text
from referee.maps.links import Link, LinkMap
from referee.reply import Term


def _chart(links: list[Link]) -> tuple[LinkMap, list[str]]:
    """The map and its systems, each in the spelling that it first had. Of two links for a pair, the later holds."""
    spellings: dict[str, str] = {}
    by_pair: dict[frozenset[str], Link] = {}
    for a, b, distance in links:
        one, other = spellings.setdefault(fold(a), a), spellings.setdefault(fold(b), b)
        by_pair[frozenset((one, other))] = one, other, distance
    return LinkMap(by_pair.values()), list(spellings.values())


def _links_of(state: State) -> dict[str, Any]:
    return {"links": galaxy.links_of(state)}


class Range(OfAPlayer):
    station: Annotated[int, Key("the planet's station level")] = 0
    tech: Annotated[int, Key("extra range from techs", SIGNED)] = 0
    links: Annotated[list[Link], Key("the map: A B DISTANCE, ...", galaxy.LINKS)] = []
    from_: Annotated[str, Key("the planet's system, to list those in range", Text())] = ""
    by: Annotated[Literal["links", "distance"], Key("what range counts, as the option `range`")] = "links"


def range_(keys: Range) -> Result:
    reach = sums.reach(keys.station, keys.tech)
    by_length = keys.by == "distance"
    verdict = f"Range: distance {reach.total}." if by_length else f"Range: {plural(reach.total, 'link')}."
    if not keys.from_:
        return answer(verdict, {"range": reach.total}, ("range", reach))
    if not keys.links:
        raise Invalid('from= needs the map too: links="A B DISTANCE, ...".')
    chart, systems = _chart(keys.links)
    reached = list(chart.reach(resolve(keys.from_, systems, "system"), reach.total, by_length=by_length))
    return answer(
        f"{verdict} In range: {', '.join(reached)}.", {"range": reach.total, "systems": reached}, ("range", reach)
    )


class Way(Struct):
    links: Annotated[list[Link], Key("the map: A B DISTANCE, ...", galaxy.LINKS)]
    from_: Annotated[str, Key("the start", Text())]
    to: Annotated[str, Key("the goal", Text())]


def route(keys: Way) -> Result:
    chart, systems = _chart(keys.links)
    start, goal = (resolve(it, systems, "system") for it in (keys.from_, keys.to))
    found = chart.route([start, goal])
    if found is None:
        raise Refused("route", f"No links lead from {start} to {goal}.")
    verdict = f"{found}: {found.cost} MP over {plural(found.hops, 'link')}, if all of it is in range."
    return answer(verdict, {"cost": found.cost, "hops": found.hops}, ("MP", Sum(galaxy.legs(found))))


class Supply(OfAPlayer):
    outposts: Annotated[int, Key("outposts in range")] = 0
    gaia: Annotated[int, Key("Gaia colonies in range")] = 0
    fertile: Annotated[int, Key("fertile colonies in range")] = 0
    other: Annotated[int, Key("other colonies in range")] = 0
    stations: Annotated[list[int], Key("each station's level", Counts(Number()))] = []
    transports: Annotated[list[int], Key("each transport's supply, 1 or 2", Counts(SIGNED))] = []
    scout: Annotated[int, Key("scouts")] = 0
    destroyer: Annotated[int, Key("destroyers")] = 0
    cruiser: Annotated[int, Key("cruisers")] = 0
    peacemaker: Annotated[int, Key("Peace-Makers")] = 0
    mp: Annotated[int, Key("a ship's full MP")] = 0
    tech: Annotated[int, Key("extra supply from techs and leaders", SIGNED, rare=True)] = 0
    at: Annotated[str, Key("at the table: the system whose figures fill in the rest", Text())] = ""


_WARSHIPS = ("scout", "destroyer", "cruiser", "peacemaker")


def supply(keys: Supply) -> Result:
    for each in keys.transports:
        read_gap("transport", "supply", str(each))
    counts = {"outpost": keys.outposts, "gaia": keys.gaia, "fertile": keys.fertile, "other": keys.other}
    planets = [
        Term(f"{n} {kind} × {SHEET.supply[kind]}", n * SHEET.supply[kind], "supply-number")
        for kind, n in counts.items()
        if n
    ]
    has = Sum(
        [
            *planets,
            *map(sums.station_supply, keys.stations),
            *(Term("a transport", it, "supply-number") for it in keys.transports),
            *sums.nonzero(Term("techs and leaders", keys.tech, "effects")),
        ]
    )
    needs = Sum([sums.ship_demand(kind, getattr(keys, kind)) for kind in _WARSHIPS if getattr(keys, kind)])
    short = needs.total > has.total
    mp = sums.movement_points(keys.mp, short)
    verdict = f"Short: {f'{mp} MP' if keys.mp else 'half MP'}, and 1 less accuracy and defence" if short else "Supplied"
    value = {"supply": has.total, "demand": needs.total, "mp": mp, "penalty": int(short)}
    return answer(f"{verdict} (supply {has.total}, demand {needs.total}).", value, ("supply", has), ("demand", needs))


def _supply_at(state: State, given: dict[str, Any]) -> dict[str, Any]:
    if "at" not in given:
        return {}
    name, system, gaps = player_meant(state, given).name, SYSTEM.read(given["at"], state), Gaps(state)
    planets, ships = galaxy.suppliers(state, name, system), galaxy.counted_ships(state, name, system)
    transports = [] if "transports" in given else [gaps("transport", "supply") for _ in range(ships["transport"])]
    if gaps.missing:
        raise Invalid("This game doesn't know a transport's supply yet. `define` that, or give transports=.")
    kinds = [planet.kind for planet in planets]
    filled: dict[str, Any] = {kind: kinds.count(kind) for kind in ("gaia", "fertile", "other")}
    filled |= {"outposts": kinds.count("outpost"), "stations": list(filter(None, map(state.station_level, planets)))}
    filled["tech"] = added(state, state.player(name), "supply") if planets else 0
    return filled | {kind: ships[kind] for kind in _WARSHIPS} | {"transports": transports}


class Transfer(Struct):
    troops: Annotated[int, Key("troops")] = 0
    distance: Annotated[int, Key("the link's distance; 0 within a system")] = 0


def transfer(keys: Transfer) -> Result:
    cost = sums.transfer_cost(keys.troops, keys.distance)
    return answer(f"The transfer costs {cost.total} CR.", {"cr": cost.total}, ("CR", cost))


class Attack(Struct, kw_only=True):
    acc: Annotated[int, Key("the attacker's accuracy", SIGNED)] = 0
    def_: Annotated[int, Key("the defender's base defence", SIGNED)] = 0
    unused: Annotated[int, Key("the defender's unused MP")] = 0
    tech: Annotated[int, Key("added to accuracy by techs; may be negative", SIGNED)] = 0
    short: Annotated[Literal["none", "attacker", "defender", "both"], Key("who is short of supply")] = "none"


class AttackOdds(Attack, kw_only=True):
    die: Annotated[int, Key("the combat die's sides, which the sheet doesn't give", Number(2, MOST_SIDES))]


def _need(keys: Attack) -> Sum:
    against = sums.defence(keys.def_, keys.unused, keys.short in ("defender", "both"))
    return sums.to_hit(keys.acc, keys.tech, keys.short in ("attacker", "both"), against)


def attack(keys: Attack) -> Result:
    need = _need(keys)
    return answer(f"A roll of {need.total} or less hits.", {"need": need.total}, ("highest roll that hits", need))


def attack_odds(keys: AttackOdds) -> Result:
    need = _need(keys)
    chance = hit_chance(need.total, keys.die)
    verdict = f"{percent(chance)} to hit: exact, assuming that a fair d{keys.die} hits on {need.total} or less."
    return answer(verdict, {"hit": chance}, ("highest roll that hits", need))


def _die_of(state: State, _: dict[str, Any]) -> dict[str, Any]:
    return {"die": die} if (die := defined(state, "combat", "die")) else {}


class Bombard(Struct):
    hits: Annotated[list[int], Key("each ship's successful bombings", Counts(Number()))] = []
    troops: Annotated[int, Key("troops on the planet")] = 0
    pop: Annotated[int, Key("its population")] = 0


def bombard(keys: Bombard) -> Result:
    spare = Term("more hits than troops and civilians", min(0, keys.troops + keys.pop - sum(keys.hits)), "bombard")
    removed = Sum([*(Term("bombings", hits, "bombard") for hits in keys.hits), *sums.nonzero(spare)])
    first, second = sums.half_up(removed.total), removed.total // 2
    verdict = f"{removed.total} removed: the attacker picks {first}, starting, and the defender {second}."
    return answer(verdict, {"removed": removed.total, "attacker": first, "defender": second}, ("removed", removed))


def _range_of(state: State, given: dict[str, Any]) -> dict[str, Any]:
    return _links_of(state) | {"tech": galaxy.extra_range(state, player_meant(state, given)), "by": state.options.range}


CALCULATORS = (
    Calculator("calc", "range", "how far a planet reaches", Range, range_, _range_of),
    Calculator("calc", "route", "the cheapest way between two systems", Way, route, lambda state, _: _links_of(state)),
    Calculator("calc", "supply", "the supply check", Supply, supply, _supply_at),
    Calculator("calc", "transfer", "CR to move troops", Transfer, transfer),
    Calculator("calc", "attack", "the roll that hits", Attack, attack),
    Calculator("calc", "bombard", "losses, and who picks them", Bombard, bombard),
    Calculator("odds", "attack", "the chance to hit", AttackOdds, attack_odds, _die_of),
)
