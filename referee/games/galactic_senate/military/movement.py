"""The Movement action: routes, the supply check and troop transfer."""

from collections.abc import Iterator

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.errors import Refused
from referee.games.galactic_senate.actions import in_action, open_action, pay, require_own
from referee.games.galactic_senate.board.galaxy import in_range, legs, link_between, shortage, star_map
from referee.games.galactic_senate.board.placing import listed, pick
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import PLANET, Wanted
from referee.games.galactic_senate.inputs.offers import OWN_PLANET
from referee.games.galactic_senate.military.destinations import FLEET, GOAL, START, STOPS, unmoved
from referee.games.galactic_senate.military.transports import (
    on_the_ground,
    pick_troops,
    put_down,
    take_aboard,
    transports_among,
)
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import STATION, TRANSPORT, TROOP
from referee.games.galactic_senate.model.state import Action, Player, Senate, State
from referee.language.slots import Number
from referee.maps.links import Route
from referee.reply import Term

verbs = Verbs(needs="map")


@in_action("movement")
def _journeys(state: State, name: str) -> Iterator[str]:
    starts, goals = dict.fromkeys(ship.at for ship in unmoved(state, name)), in_range(state, name)
    return (f"move from {start} to {goal}" for start in starts for goal in goals)


@verbs.add(
    "move [SHIPS] [from A] to B [via C]",
    "moves ships (by default all unmoved) and troops",
    example="move 2 scout from Sol to Vega",
    candidates=_journeys,
    ships=FLEET,
    a=START,
    b=GOAL,
    c=STOPS,
)
def move(
    play: Senate, b: str, ships: list[Wanted] | None = None, a: str | None = None, c: list[str] | None = None
) -> None:
    state = play.state
    player, action = open_action(play, "Moving", "movement")
    goal = state.system_of(b)
    riders, flying = [it for it in ships or [] if it.type == TROOP], [it for it in ships or [] if it.type != TROOP]
    text = "A troop doesn't fly. Name a transport with it, or `transfer` it to another planet."
    play.insist(not riders or any(it.type == TRANSPORT for it in flying), "transports", text)
    fleet = _fleet(play, player, action, flying, a and state.system_of(a), goal)
    start = fleet[0].at
    near = (
        state.cargo(fleet)
        if len(riders) <= len(state.cargo(fleet))
        else [*state.cargo(fleet), *on_the_ground(state, player.name, {start})]
    )
    troops = pick_troops(play, player, riders, near, f"at {start}")
    play.insist(start != goal, "route", f"The fleet is already at {goal}.")
    text = f"Ships from {start} have already gone to {goal} in this action, and the parts of a fleet must end apart."
    play.require([start, goal] not in action.journeys, "dividing-fleets", text)
    route, barred = _route(play, player, [start, *map(state.system_of, c or []), goal])
    mp, slowest, lack = _speed(play, action, fleet)
    halved = f", halved because {lack}" if lack else ""
    text = f"{route} costs {route.cost} MP, and {slowest.name} has {mp}{halved}."
    play.require(route.cost <= mp, "route", f"{text} {barred}." if barred else text)
    trip = [*legs(route), Term(barred, 0, "range")] if barred else legs(route)
    if troops:
        take_aboard(play, troops, transports_among(fleet))
    party = [*fleet, *state.cargo(fleet)]
    for unit in party:
        unit.at, unit.trip = goal, list(trip)
    action.moved += [ship.name for ship in fleet]
    action.journeys.append([start, goal])
    play.working += trip
    play.instruct(f"{player.name}: move {listed(party)}, {route} ({route.cost} of {mp} MP{halved}).")
    if barred:
        play.say(f"{barred}.")
    if b != goal and state.planet(b).owner == player.name:
        put_down(play, state.cargo(fleet), state.planet(b))
    _arrive(play, player, goal)


def _speed(play: Senate, action: Action, fleet: list[Unit]) -> tuple[int, Unit, str]:
    """The fleet's MP, its slowest ship, and why it is short of supply. A system is checked as the first ship leaves."""
    start = fleet[0].at

    def supply_check(gaps: Gaps) -> str:
        if start not in action.short:
            return shortage(gaps, action.player, start)
        return f"the supply check at {start} failed" if action.short[start] else ""

    lack, speeds = worked_out(play, lambda gaps: (supply_check(gaps), [gaps.of_unit(it, "mp") for it in fleet]))
    action.short[start] = bool(lack)
    return sums.movement_points(min(speeds), bool(lack)), fleet[speeds.index(min(speeds))], lack


def _arrive(play: Senate, player: Player, goal: str) -> None:
    state = play.state
    if goal not in player.explored:
        play.instruct(f"{player.name} explores {goal}: look at its tile in secret, and resolve any event.")
    if present := [other.name for other in state.others(player.name) if state.forces(other.name, goal)]:
        play.say(f"Also at {goal}: forces of {joined(present)}. `fight` starts a battle.")


def _fleet(
    play: Senate, player: Player, action: Action, wanted: list[Wanted] | None, start: str | None, goal: str
) -> list[Unit]:
    def ready(unit: Unit) -> bool:
        placed = unit.at == start if start else unit.at != goal
        return unit.owner == player.name and unit.is_ship and unit.name not in action.moved and placed

    where = f"at {start}" if start else f"outside {goal}"
    for it in wanted or []:
        play.insist(it.type != STATION, "transfer", "A station doesn't fly.")
    lacking = f"{player.name} has too few unmoved ships of the type {{}} {where}."
    fleet = pick(play, wanted, ready, lacking) if wanted else list(filter(ready, play.state.units))
    play.insist(fleet, "route", f"{player.name} has no unmoved ship {where}.")
    for ship in fleet:
        require_own(play, player, ship)
        play.insist(start in (None, ship.at), "route", f"{ship.name} is at {ship.at}, not {start}.")
        play.require(ship.name not in action.moved, "route", f"{ship.name} has already moved in this action.")
    starts = dict.fromkeys(ship.at for ship in fleet)
    play.insist(
        len(starts) == 1, "movement", f"One fleet moves at a time, and these are at {joined(starts)}. Add `from`."
    )
    return fleet


def _route(play: Senate, player: Player, stops: list[str]) -> tuple[Route, str]:
    """The cheapest legal route, and what barred a cheaper one."""
    chart, reach = star_map(play.state), in_range(play.state, player.name)
    cheapest, legal = chart.route(stops), chart.route(stops, reach)
    if cheapest is None:
        raise Refused("map", f"No links lead from {' to '.join(stops)}. Add them with `link A B DISTANCE`.")
    outside = list(dict.fromkeys(it for it in cheapest.stops[1:] if it not in reach))
    barrier = f"{joined(outside)} {'is' if len(outside) == 1 else 'are'} out of {player.name}'s range"
    play.require(legal, "range", f"No route stays in range. The cheapest is {cheapest}, but {barrier}.")
    if legal is None or legal.cost == cheapest.cost:
        return legal or cheapest, ""
    return legal, f"{cheapest} would cost {cheapest.cost}, but {barrier}"


def distance(state: State, start: str, goal: str) -> Sum | None:
    route = star_map(state).route([start, goal])
    return Sum(legs(route)) if route else None


@in_action("movement")
def _transfers(state: State, name: str) -> Iterator[str]:
    planets = state.planets_of(name)
    garrisons = ((it.name, len(state.troops(it, name))) for it in state.planets)
    return (
        f"transfer {troops} from {start} to {goal.name}" for start, troops in garrisons if troops for goal in planets
    )


@verbs.add(
    "transfer N from A to B",
    "pays CR to move troops to one's own planet",
    example="transfer 2 from Terra to Eden",
    candidates=_transfers,
    n=Number(1),
    a=PLANET.offering(lambda at: [it.name for it in at.state.planets if at.state.troops(it, at.player)]),
    b=OWN_PLANET,
)
def transfer(play: Senate, n: int, a: Planet, b: Planet) -> None:
    player, _ = open_action(play, "Transferring troops", "movement")
    if not play.state.troops(a, player.name):  # traded ones are fetched from where they stand
        require_own(play, player, a)
    require_own(play, player, b)
    play.insist(a is not b, "transfer", f"The troops are already on {a.name}.")
    troops = sorted(play.state.troops(a, player.name), key=lambda troop: troop.number)
    play.insist(n <= len(troops), "transfer", f"{player.name} has {plural(len(troops), 'troop')} on {a.name}, not {n}.")
    link = link_between(play.state, a.system, b.system)
    play.require(link or a.system == b.system, "transfer", f"{a.system} and {b.system} are not directly linked.")
    way = link.distance if link else (distance(play.state, a.system, b.system) or Sum([])).total
    cost = sums.transfer_cost(n, way)
    pay(play, player, "cr", cost.total, f"transfers {plural(n, 'troop')}", "transfer")
    play.working[-1:] = cost.terms
    for troop in troops[:n]:
        troop.at = b.name
    play.instruct(f"{player.name}: move {listed(troops[:n])} from {a.name} to {b.name}.")
