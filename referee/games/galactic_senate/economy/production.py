"""The Production action: labour, maintenance, building and repair."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.games.galactic_senate.actions import gain, in_action, open_action, pay, require_own_colony
from referee.games.galactic_senate.board.placing import pick_one_own, place_units, require_on_board
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import NEW_UNITS, PLACE, UNITS, Wanted
from referee.games.galactic_senate.inputs.offers import names_of, own_colonies, own_units
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import added, lasting
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import STATION, UNIT_TYPES
from referee.games.galactic_senate.model.state import Action, Player, Senate, State
from referee.language.slots import Number
from referee.reply import Term

verbs = Verbs()


def labour(gaps: Gaps, player: Player) -> Sum:
    colonies = gaps.state.colonies_of(player.name)
    potentials = [Term(f"{it.name}'s potential", gaps.potential(it), "lp") for it in colonies]
    effects = [*lasting(gaps.state, player, "potential", len(colonies)), *lasting(gaps.state, player, "lp")]
    bonus = sums.nonzero(Term("bonus", player.bonus.lp, "lp"))
    return sums.labour(sum(it.workers for it in colonies), [*potentials, *effects, *bonus])


def upkeep_of_upgrades(unit: Unit) -> int:
    return max((sums.upgrade_upkeep(it.level, it.mini) for it in unit.upgrades), default=0)


def unit_upkeep(gaps: Gaps, unit: Unit) -> Sum:
    return _upkeep_of(gaps, [unit])


def maintenance(gaps: Gaps, player: Player) -> Sum:
    units = _upkeep_of(gaps, gaps.state.units_of(player.name))
    return sums.at_least(0, [*units.terms, *lasting(gaps.state, player, "maintenance")], "maintenance")


def _upkeep_of(gaps: Gaps, units: list[Unit]) -> Sum:
    models = Counter(unit.model for unit in units)
    terms = [
        Term(f"maintenance of {count} {it}", count * gaps(it, "upkeep"), "maintenance") for it, count in models.items()
    ]
    return Sum([*terms, *sums.nonzero(Term("upgrades", sum(map(upkeep_of_upgrades, units)), "upgrades"))])


def building_max(gaps: Gaps, planet: Planet) -> Sum:
    state = gaps.state
    if not planet.is_colony:
        return Sum([Term("an outpost builds nothing", 0, "build-max")])
    potential = gaps.potential(planet) + added(state, state.player(planet.owner), "potential")
    now = sums.building_max(potential, planet.pop, state.station_level(planet))
    action = state.action_of(planet.owner, "production")
    fixed = action.limits.get(planet.name, now.total) if action else now.total
    return Sum([*now.terms, *sums.nonzero(Term("fixed at the flip", fixed - now.total, "build-max"))])


def lp_to_spend(gaps: Gaps, player: Player) -> Sum:
    terms = labour(gaps, player).terms + sums.negated(maintenance(gaps, player).terms)
    if gaps.state.options.min_lp == "net":
        terms = sums.at_least(1, terms, "lp").terms
    return Sum([*terms, *sums.nonzero(Term("reserved", player.reserved, "reserve"))])


def begin(play: Senate, player: Player, action: Action) -> None:
    """Its figures must be known."""
    gaps = Gaps(play.state)
    points = lp_to_spend(gaps, player)
    action.limits = {it.name: building_max(gaps, it).total for it in play.state.colonies_of(player.name)}
    action.working = list(points.terms)
    play.working[:] = points.terms
    cost = maintenance(gaps, player).total
    reserved = f", {player.reserved} reserved" if player.reserved else ""
    whose = f"{player.name}: labour" if play.state.is_brisk else "Labour"
    play.say(f"{whose} {labour(gaps, player).total}, maintenance {cost}{reserved}: {points.total} LP.")
    play.say(f"Building Max: {', '.join(f'{name} {most}' for name, most in action.limits.items()) or 'no colonies'}.")
    player.lp, player.reserved = points.total, 0
    if player.lp < 0:
        play.warn(f"{player.name} is {-player.lp} LP short: `scrap` or `halve`, or pay it in CR as the action closes.")


def require_covered(play: Senate, player: Player) -> None:
    text = f"{player.name} is {-player.lp} LP short of maintenance and has {player.cr} CR. `scrap` or `halve` first."
    play.require(player.lp >= 0 or player.cr + player.lp >= 0, "production", text)


def close(play: Senate, player: Player) -> None:
    if player.lp:
        reason = f"converts {player.lp} LP" if player.lp > 0 else f"pays for {-player.lp} missing LP"
        gain(play, player, "cr", player.lp, reason, "production")
    player.lp = 0


@in_action("production")
def _builds(state: State, name: str) -> Iterator[str]:
    return (f"build {kind} at {colony.name}" for colony in state.colonies_of(name) for kind in UNIT_TYPES)


@verbs.add(
    "build UNITS at COLONY",
    "spends LP on units; `station` adds a level",
    example="build 2 scout, troop at Terra",
    candidates=_builds,
    units=NEW_UNITS,
    colony=PLACE.offering(own_colonies),
)
def build(play: Senate, units: list[str], colony: str) -> None:
    state = play.state
    player, action = open_action(play, "Building", "production")
    play.insist(colony not in state.systems, "build-max", f"Units are built at a colony, and {colony} is a system.")
    planet = state.planet(colony)
    require_own_colony(play, player, planet, "build-max")
    most, built = worked_out(play, lambda gaps: building_max(gaps, planet)).total, action.built.get(colony, 0)
    text = f"{colony} builds at most {plural(most, 'unit')} an action, and this would make {built + len(units)}."
    play.require(built + len(units) <= most, "build-max", text)

    def price(gaps: Gaps) -> int:
        levels = [f"{STATION}{state.station_level(planet) + more + 1}" for more in range(units.count(STATION))]
        return sum(gaps(model, "cost") for model in (*(it for it in units if it != STATION), *levels))

    pay(play, player, "lp", worked_out(play, price), f"builds {counted(units)}", "production")
    action.built[colony] = built + len(units)
    place_units(play, player.name, units, colony)


@verbs.add(
    "repair UNIT [N]",
    "spends LP on N points of damage, or on all",
    example="repair cruiser1 2",
    candidates=in_action("production")(lambda state, name: (f"repair {it.name}" for it in state.units_of(name))),
    unit=UNITS.item.offering(lambda at: names_of(unit for unit in own_units(at) if unit.damage)),
    n=Number(1),
)
def repair(play: Senate, unit: Wanted, n: int = 0) -> None:
    player, _ = open_action(play, "Repairing", "production")
    it = pick_one_own(play, player, unit, lambda each: each.damage)
    points = n or it.damage
    play.insist(0 < points <= it.damage, "repair", f"{it.name} has {it.damage or 'no'} damage.")
    price = points * gap_value(play, it.model, "repair")
    require_on_board(play, [it])
    pay(play, player, "lp", price, f"repairs {it.name}", "repair")
    old, it.damage = it.damage, max(0, it.damage - points)
    play.say(f"{change(f'{it.name}: damage', old, it.damage)}.")


@verbs.add(
    "reserve N",
    "sets LP aside for one's next production",
    candidates=in_action("production")(lambda state, name: [f"reserve {max(1, state.player(name).lp)}"]),
    n=Number(),
)
def reserve(play: Senate, n: int) -> None:
    player, _ = open_action(play, "Reserving", "production")
    pay(play, player, "lp", n, f"reserves {n}", "reserve")
    player.reserved += n
    play.say(f"{player.reserved} LP wait for {player.name}'s next production (our guess: rule reserve).")
