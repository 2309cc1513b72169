"""The sums that need no game. At the table, they start from the values of whoever has to act."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Struct

from referee.blocks import Block, Grid, Line
from referee.engine.sums import Calculator, Result, Sum, working
from referee.english import counted, plural
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.bookkeeping import points
from referee.games.sternenkinder.bookkeeping.income import weariness_upkeep
from referee.games.sternenkinder.calculators.income import INCOME
from referee.games.sternenkinder.crises import course as crisis
from referee.games.sternenkinder.data.tables import CAPACITIES, spelt, split_building
from referee.games.sternenkinder.data.tables import buildings as building_kinds
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy import colonies, sites
from referee.games.sternenkinder.economy.bankruptcy import rate
from referee.games.sternenkinder.galaxy.setup import layout_for
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.turns import active, in_game
from referee.games.sternenkinder.model.words import NEW_BUILDING
from referee.games.sternenkinder.politics.ballots import payout
from referee.language.keys import Key
from referee.language.slots import ListOf, Number
from referee.reply import Term

CALCULATORS = [INCOME]
Run = Callable[[Any], Result]


def _calc(
    name: str, summary: str, keys: type[Struct], fill: Callable[[State], dict[str, Any]] | None = None
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        filler = (lambda state, _: fill(state) if in_game(state) else {}) if fill else None
        CALCULATORS.append(Calculator("calc", name, summary, keys, run, filler))
        return run

    return declare


def _result(value: dict[str, Any], verdict: str, terms: list[Term]) -> Result:
    return Result(value, [Line(verdict, "heading"), working(terms)], terms)


class Setup(Struct):
    players: Annotated[int, Key("how many play", Number(2, 6))]
    map: Annotated[Literal["full", "short"], Key("five rings or four")] = "full"
    teams: Annotated[bool, Key("two teams")] = False


@_calc(
    "setup",
    "the tiles of each ring, and the homeworlds",
    Setup,
    lambda state: {"players": len(state.players), "map": state.options.map, "teams": state.options.teams},
)
def setup(keys: Setup) -> Result:
    layout = layout_for(keys.players, keys.map, keys.teams)
    rings = {n: [kind for kind, count in it.items() for _ in range(count)] for n, it in enumerate(layout.rings, 2)}
    terms = [Term("the galactic center", 1, "map"), Term("homeworlds", len(layout.homes), "ring-five")]
    terms += [Term(f"face down in ring {number}", len(tiles), "map") for number, tiles in rings.items()]
    value = {f"ring{number}": rings.get(number, []) for number in range(2, 6)}
    rows = [
        *((f"ring {number}", counted(tiles)) for number, tiles in rings.items()),
        ("homes", ", ".join(layout.homes)),
    ]
    blocks: list[Block] = [Line(f"{Sum(terms).total} tiles, with the galactic center", "heading"), Grid(rows)]
    return Result(value | {"homes": layout.homes, "tiles": Sum(terms).total}, blocks, terms)


class Bankruptcy(Struct):
    short: Annotated[int, Key("resources missing")] = 0
    awe: Annotated[int, Key("AWE held")] = 0


@_calc("bankruptcy", "covering a shortfall with AWE", Bankruptcy)
def bankruptcy(keys: Bankruptcy) -> Result:
    covered = min(keys.short, keys.awe // rate("awe"))
    paid, left = covered * rate("awe"), keys.short - covered
    terms = [Term("missing", keys.short, "bankruptcy"), Term(f"covered with {paid} AWE", -covered, "shortfall")]
    return _result({"paid": paid, "left": left}, f"Pay {paid} AWE, which leaves {left} short.", terms)


class Weariness(Struct):
    eyes: Annotated[int, Key("eyes, one per end phase at war")] = 0
    cubes: Annotated[int, Key("cubes, from losses")] = 0


@_calc("weariness", "the culture upkeep of a war", Weariness)
def weariness(keys: Weariness) -> Result:
    attacker, defender = (weariness_upkeep(keys.eyes, keys.cubes, attacker=it) for it in (True, False))
    terms = [Term("eyes", keys.eyes, "war-weariness"), Term("cubes", keys.cubes, "war-weariness")]
    verdict = f"An attacker pays {attacker} culture, and a defender half of that: {defender}."
    return _result({"attacker": attacker, "defender": defender}, verdict, terms)


class Growth(Struct):
    from_: Annotated[int, Key("the level now; 0 includes the colony ship")] = 0
    to: Annotated[int, Key("the level wanted")] = 0


@_calc("grow", "growing a colony", Growth)
def grow(keys: Growth) -> Result:
    if not keys.from_ <= keys.to <= colonies.TOP_LEVEL:
        raise Refused("growing", f"A colony grows upwards, to level {colonies.TOP_LEVEL} at most.")
    prices = {1: units()["colony-ship"].cost or 0, **colonies.GROWTH_PRICES}
    terms = [Term(f"level {level}", prices[level], "growing") for level in range(keys.from_ + 1, keys.to + 1)]
    food, vp = Sum(terms).total, points.LEVEL_POINTS.get(keys.to, 0)
    center = " Level 4 needs the center." if keys.to == colonies.TOP_LEVEL else ""
    verdict = f"{food} food over {plural(len(terms), 'round')}; then it is worth {plural(vp, 'point')}.{center}"
    return _result({"food": food, "rounds": len(terms), "vp": vp}, verdict, terms)


class Building(Struct):
    building: Annotated[str, Key("such as `research 3`, `center` or `route`", NEW_BUILDING)]
    from_: Annotated[int, Key("the level that it has, for an upgrade")] = 0
    upgrade: Annotated[Literal["difference", "printed"], Key("the house rule for upgrades")] = "difference"


@_calc("build", "the price of a building or an upgrade", Building, lambda state: {"upgrade": state.options.upgrade})
def build(keys: Building) -> Result:
    kind, level = split_building(keys.building)
    if level > sites.TOP_LEVEL or (keys.from_ and keys.from_ >= level):
        raise Refused("upgrade", f"Only resource and capacity buildings have levels, rising to {sites.TOP_LEVEL}.")
    bill, row = sites.printed_price(keys.building, keys.from_, keys.upgrade), building_kinds()[kind]
    value = {of: bill.due(of) for of in ("food", "awe", *CAPACITIES)} | {"upkeep": row.upkeep[max(0, level - 1)]}
    price = f"{value[row.resource]} {spelt(row.resource)} and {value[row.pool]} {row.pool} capacity"
    danger = f" On a dangerous system it is {sites.DANGER_SURCHARGE} AWE more." if kind == "route" else ""
    return _result(value, f"{price}; upkeep {value['upkeep']} {spelt(row.resource)}.{danger}", bill.lines)


class Ballot(Struct):
    yes: Annotated[int, Key("votes for")] = 0
    no: Annotated[int, Key("votes against")] = 0
    side: Annotated[Literal["yes", "no", "none"], Key("how one player voted")] = "none"
    gold: Annotated[int, Key("that player's gold cubes")] = 0


@_calc("vote", "a ballot, and what gold cubes pay", Ballot)
def vote(keys: Ballot) -> Result:
    passed = keys.yes > keys.no
    paid = payout(keys.gold, keys.side, passed=passed)
    verdict = f"The law {'passes' if passed else 'fails'}. The gold cubes pay {plural(paid, 'resource')}."
    terms = [Term("yes", keys.yes, "ballots"), Term("no, which wins a tie", -keys.no, "ballots")]
    return _result({"passed": passed, "payout": paid}, verdict, terms)


class Bids(Struct):
    kind: Annotated[Literal["arrest", "assassination"], Key("what the bids decide")]
    agent: Annotated[int, Key("the agent's bid")] = 0
    defender: Annotated[int, Key("the other side's bid")] = 0
    police: Annotated[int, Key("its police ships and guard levels there")] = 0


@_calc("bid", "the sealed bids of an arrest or assassination", Bids)
def bid(keys: Bids) -> Result:
    rule, each = f"ia-{keys.kind}", 1 if keys.kind == "arrest" else 2
    terms = [Term("the agent's bid", keys.agent, rule), Term("the defender's bid", -keys.defender, rule)]
    terms.append(Term(f"police and guard levels, {each} each", -each * keys.police, rule))
    lead = Sum(terms).total
    winner = "agent" if lead > 0 or (lead == 0 and keys.kind == "arrest") else "defender"
    return _result(
        {"winner": winner}, f"The {winner} wins." + (f" A tied {keys.kind} fails." if lead == 0 else ""), terms
    )


class Points(Struct):
    colonies: Annotated[
        list[int] | None, Key("each colony's level", ListOf(Number(1, 4), may_be_empty=True, counts=False))
    ] = None
    conquered: Annotated[int, Key("how many of them are conquered")] = 0
    homeworlds: Annotated[int, Key("enemy homeworlds held")] = 0
    counselors: Annotated[int, Key("fully upgraded counselors")] = 0
    wonders: Annotated[int, Key("finished space wonders")] = 0
    areas: Annotated[int, Key("finished research areas")] = 0
    milestones: Annotated[int, Key("investors' milestones")] = 0
    goals: Annotated[int, Key("government objectives")] = 0
    destroyed: Annotated[int, Key("titans and colonies destroyed")] = 0
    core: Annotated[int, Key("rounds in a row in the galactic center")] = 0
    other: Annotated[int, Key("points from cards and gifts")] = 0


def _points_held(state: State) -> dict[str, Any]:
    player = active(state)
    planets = state.planets(player).values()
    held: dict[str, Any] = {
        "colonies": [it.level for it in planets if it.kind != "homeworld"],
        "conquered": sum(it.kind != "homeworld" and it.founder != player.name for it in planets),
        "homeworlds": sum(it.kind == "homeworld" and it.founder != player.name for it in planets),
        "counselors": sum(it.final for it in player.counselors),
        "goals": player.goals,
    }
    return held | {"other": points.points(state, player).total - vp(Points(**held)).value["vp"]}


@_calc("vp", "victory points", Points, _points_held)
def vp(keys: Points) -> Result:
    levels = keys.colonies or []
    terms = [Term(f"a level {level} colony", points.LEVEL_POINTS.get(level, 0), "colony-points") for level in levels]
    parts = {
        "conquered colonies": keys.conquered,
        "enemy homeworlds, 4 each": points.ENEMY_HOMEWORLD * keys.homeworlds,
        "counselors, 2 each": points.FINAL_COUNSELOR * keys.counselors,
        "space wonders, 3 each": points.WONDER * keys.wonders,
        "research areas": keys.areas,
        "milestones": keys.milestones,
        "objectives, 1 per two": keys.goals // points.GOALS_PER_POINT,
        "titans and colonies destroyed": keys.destroyed,
        "the galactic center, 1 per two rounds": keys.core // 2,
        "other points": keys.other,
    }
    terms += [Term(label, amount, "victory-points") for label, amount in parts.items() if amount]
    return _result({"vp": Sum(terms).total}, f"{plural(Sum(terms).total, 'victory point')}.", terms)


class Crisis(Struct):
    players: Annotated[int, Key("how many play", Number(0, 6))] = 0
    levels: Annotated[int, Key("everyone's colony levels, homeworlds included")] = 0
    vp: Annotated[int, Key("the leader's points")] = 0
    roll: Annotated[int, Key("the crisis die", Number(0, 6))] = 0


@_calc("crisis", "whether the crisis comes, and which", Crisis, crisis.measures)
def crisis_(keys: Crisis) -> Result:
    if keys.levels and not keys.players:
        raise Invalid("The levels are averaged, so this needs players= too.")
    triggered = crisis.is_triggered(keys.players, keys.levels, keys.vp)
    names = [crisis.rolled(keys.roll)] if triggered and keys.roll else []
    terms = [
        Term(f"colony levels, of the {crisis.AVERAGE_LEVELS * keys.players} needed", keys.levels, "crisis"),
        Term(f"points, of the {crisis.POINTS} needed", keys.vp, "crisis"),
    ]
    verdict = f"The crisis comes: {counted(names, 'roll a die')}." if triggered else "No crisis yet."
    return _result({"triggered": triggered, "crisis": names}, verdict, terms)
