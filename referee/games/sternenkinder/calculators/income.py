"""`calc income`: the game's own sums, run on a player who is made up from the keys."""

from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Grid
from referee.engine.sums import Calculator, Result, Sum, working
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS, COUNSELOR_UPKEEP, income, skips_income, upkeep
from referee.games.sternenkinder.data.geometry import ring
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts, Policy, spelt, split_building
from referee.games.sternenkinder.economy.sites import TOP_LEVEL
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.galaxy.setup import set_up
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.turns import active, in_game
from referee.games.sternenkinder.model.words import AMOUNTS, GOVERNMENT, NEW_BUILDING, UNIT
from referee.language.keys import Key
from referee.language.slots import ListOf, Number
from referee.reply import Term

_PLACES = [*ring(2), *ring(3)]  # for colonies, none of them beside the homeworld


class Income(Struct):
    government: Annotated[str, Key("the government", GOVERNMENT)] = "oligarchy"
    food: Annotated[int, Key("the colonies' own food; the homeworld is added")] = 0
    awe: Annotated[int, Key("their AWE")] = 0
    research: Annotated[int, Key("their research")] = 0
    culture: Annotated[int, Key("their culture")] = 0
    buildings: Annotated[
        list[str] | None, Key("such as `food 2, capacity 1`, on one planet", ListOf(NEW_BUILDING, may_be_empty=True))
    ] = None
    units: Annotated[list[str] | None, Key("such as `3 corvette, colony ship`", ListOf(UNIT, may_be_empty=True))] = None
    connected: Annotated[int, Key("levels of connected colonies")] = 0
    policies: Annotated[int, Key("how many policies")] = 0
    counselors: Annotated[int, Key("how many counselors")] = 0
    colonies: Annotated[int, Key("how many colonies, for a utopia", Number(0, len(_PLACES)))] = 0
    skip: Annotated[bool, Key("over the state size, so only upkeep")] = False
    other_income: Annotated[Amounts | None, Key("from cards and the like", AMOUNTS)] = None
    other_upkeep: Annotated[Amounts | None, Key("for cards, wars and the like", AMOUNTS)] = None


def _sums(keys: Income) -> dict[str, tuple[Sum, Sum]]:
    """Income and upkeep, by resource."""
    if any(split_building(building)[1] > TOP_LEVEL for building in keys.buildings or ()):
        raise Invalid(f"buildings: they go up to level {TOP_LEVEL}.")
    state = set_up(["you", "another"], Options())
    player = state.players[0]
    player.government, player.units, player.pieces = keys.government, keys.units or [], {}
    state.systems[player.home].buildings = keys.buildings or []
    state.systems |= {label: System("planet", owner=player.name, level=1) for label in _PLACES[: keys.colonies]}
    sums = {}
    for resource in RESOURCES:
        earned = [Term("colonies", getattr(keys, resource), "income")]
        if resource == "awe":
            earned.append(Term("connected colony levels", keys.connected, "routes"))
        earned.append(Term("other income", (keys.other_income or {}).get(resource, 0), "income"))
        due = []
        if resource == "culture":
            due.append(Term("policies", keys.policies * Policy().upkeep, "policies"))
            due.append(Term("counselors", keys.counselors * COUNSELOR_UPKEEP, "counselors"))
        due.append(Term("other upkeep", (keys.other_upkeep or {}).get(resource, 0), "upkeep"))
        sums[resource] = (
            Sum(income(state, player, resource).terms + [line for line in earned if line.amount]),
            Sum(upkeep(state, player, resource).terms + [line for line in due if line.amount]),
        )
    return sums


def run(keys: Income) -> Result:
    value: dict[str, dict[str, int]] = {"income": {}, "upkeep": {}, "net": {}}
    terms = []
    for resource, (earned, due) in _sums(keys).items():
        lines = list(earned.terms)
        if keys.skip:
            lines.append(Term("over the state size", -earned.total, "state-size"))
        lines += [Term(line.label, -line.amount, line.rule) for line in due.terms]
        value["income"][resource], value["upkeep"][resource] = earned.total, due.total
        value["net"][resource] = Sum(lines).total
        for line in lines:
            label = line.label.removesuffix(" on 5.1").removesuffix(" 5.1")
            terms.append(Term(f"{spelt(resource)}: {label}", line.amount, line.rule))
    rows = [(spelt(it), value["income"][it], value["upkeep"][it], value["net"][it]) for it in RESOURCES]
    return Result(value, [Grid(rows, ("", *value)), working(terms)], terms)


def fill(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """What the keys can't say of the player goes into the two `other` ones."""
    if not in_game(state):
        return {}
    player = active(state)
    colonies = state.colonies(player)
    held: dict[str, Any] = {it: sum(colony.yields.count(it) for colony in colonies.values()) for it in RESOURCES}
    held |= {
        "government": player.government,
        "buildings": [building for planet in state.planets(player).values() for building in planet.buildings],
        "units": player.units + [CIVILIANS[name[0]] for name in player.named("rc")],
        "connected": sum(colonies[label].level for label in connected(state, player, colonies)),
        "policies": len(player.policies),
        "counselors": len(player.counselors),
        "colonies": len(colonies),
        "skip": skips_income(state, player),
    }
    sums = _sums(Income(**held))
    return held | {
        "other_income": {it: income(state, player, it).total - sums[it][0].total for it in RESOURCES},
        "other_upkeep": {it: upkeep(state, player, it).total - sums[it][1].total for it in RESOURCES},
    }


INCOME = Calculator("calc", "income", "income and upkeep", Income, run, fill)
