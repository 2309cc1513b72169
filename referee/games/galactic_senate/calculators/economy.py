"""The sums of the Civilian Phase, production and research."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Struct

from referee.engine.sums import Calculator, Result, Sum
from referee.engine.visibility import OWNER_AND_HOST
from referee.english import plural
from referee.games.galactic_senate.calculators.answers import OfAPlayer, answer, from_the_table
from referee.games.galactic_senate.economy import civilian, production
from referee.games.galactic_senate.economy.provisions import population
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import SIGNED
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import added
from referee.games.galactic_senate.model.reference_sheet import SHEET, SHIPS, STATION, TROOP
from referee.games.galactic_senate.model.state import Player
from referee.language.keys import Key
from referee.reply import Term

OfTheGame = Callable[[Gaps, Player], int]


def _working_as(job: str) -> OfTheGame:
    return lambda gaps, player: sum(it.working_as(job) for it in gaps.state.colonies_of(player.name))


class Revenue(OfAPlayer):
    home: Annotated[int, Key("homeworlds")] = 0
    gaia: Annotated[int, Key("Gaia colonies")] = 0
    fertile: Annotated[int, Key("fertile colonies")] = 0
    other: Annotated[int, Key("other colonies")] = 0
    outposts: Annotated[int, Key("outposts")] = 0
    extra: Annotated[int, Key("other revenue", SIGNED)] = 0


def revenue(keys: Revenue) -> Result:
    counts = {
        "home": keys.home,
        "gaia": keys.gaia,
        "fertile": keys.fertile,
        "other": keys.other,
        "outpost": keys.outposts,
    }
    planets = [
        Term(f"{n} {kind} × {SHEET.revenue[kind]} CR", n * SHEET.revenue[kind], "revenue")
        for kind, n in counts.items()
        if n
    ]
    total = Sum([*planets, *sums.nonzero(Term("other revenue", keys.extra, "revenue"))])
    return answer(f"Revenue: {total.total} CR.", {"cr": total.total}, ("CR", total))


def _planets(kind: str) -> OfTheGame:
    return lambda gaps, player: sum(
        ("home" if gaps.state.is_homeworld(it) else it.kind) == kind for it in gaps.state.planets_of(player.name)
    )


class Balance(OfAPlayer):
    cr: Annotated[int, Key("savings", SIGNED)] = 0
    revenue: Annotated[int, Key("this round's revenue", SIGNED)] = 0
    planets: Annotated[int, Key("the planets' upkeep")] = 0
    leaders: Annotated[int, Key("the leaders' upkeep")] = 0


def balance(keys: Balance) -> Result:
    income = [Term("savings", keys.cr, "debt"), Term("revenue", keys.revenue, "revenue")]
    net = Sum([*income, Term("planet upkeep", -keys.planets, "upkeep"), Term("leader upkeep", -keys.leaders, "upkeep")])
    verdict = f"A debt of {-net.total} CR." if net.total < 0 else f"{net.total} CR left."
    return answer(verdict, {"cr": max(0, net.total), "debt": max(0, -net.total)}, ("CR", net))


class Tax(Struct):
    civilians: Annotated[int, Key("civilians taxed")] = 0
    per: Annotated[Literal["civilian", "line"], Key("what brings a check, as the option `tax-check`")] = "civilian"


def tax(keys: Tax) -> Result:
    gain, checks = sums.tax(keys.civilians), sums.tax_checks(keys.civilians, keys.per)
    verdict = f"{gain.total} CR, and {plural(checks, 'unrest check')}."
    return answer(verdict, {"cr": gain.total, "checks": checks}, ("CR", gain))


class Provisions(OfAPlayer):
    pop: Annotated[int, Key("population")] = 0
    farmers: Annotated[int, Key("farmers")] = 0
    bonus: Annotated[int, Key("other FP", SIGNED)] = 0
    cr: Annotated[int, Key("CR to buy food with", SIGNED)] = 0


def provisions(keys: Provisions) -> Result:
    fp = sums.food(keys.farmers, keys.bonus)
    surplus, short = max(0, fp.total - keys.pop), max(0, keys.pop - fp.total)
    paid = sums.food_bought(short, keys.cr)
    left = Sum(
        [*fp.terms, Term("population, 1 FP each", -keys.pop, "food"), *sums.nonzero(Term("bought", paid, "food"))]
    )
    verdict = f"{short} short: {paid} CR paid, {short - paid} starved" if short else f"{surplus} to sell"
    value = {"fp": fp.total, "surplus": surplus, "paid": paid, "starved": short - paid}
    return answer(f"{fp.total} FP for {keys.pop}; {verdict}.", value, ("FP left", left))


class Scrap(Struct):
    upkeep: Annotated[int, Key("the unit's upkeep, without upgrades")] = 0
    lower: Annotated[int | None, Key("for a station: the upkeep of its next level down")] = None


def scrap(keys: Scrap) -> Result:
    half = sums.half_scrap(keys.upkeep, keys.lower)
    lines = [
        Term("scrap: the whole upkeep", keys.upkeep, "scrap"),
        Term(f"half scrap: {half.label}", half.amount, half.rule),
    ]
    verdict = f"Scrap pays {keys.upkeep}, and half scrap {half.amount}."
    return answer(verdict, {"full": keys.upkeep, "half": half.amount}, notes=lines)


class Labour(OfAPlayer):
    workers: Annotated[int, Key("workers")] = 0
    potential: Annotated[int, Key("of planets and techs", SIGNED)] = 0
    actual: Annotated[int, Key("from techs and leaders", SIGNED)] = 0
    cards: Annotated[int, Key("from cards", SIGNED)] = 0


def labour(keys: Labour) -> Result:
    others = sums.nonzero(*(Term(key, getattr(keys, key), "lp") for key in ("potential", "actual", "cards")))
    lp = sums.labour(keys.workers, others)
    return answer(f"{lp.total} LP before maintenance.", {"lp": lp.total}, ("LP", lp))


class Maintenance(OfAPlayer):
    stations: Annotated[int, Key("the stations' upkeep")] = 0
    ships: Annotated[int, Key("the ships' upkeep")] = 0
    troops: Annotated[int, Key("the troops' upkeep")] = 0
    upgrades: Annotated[int, Key("the upgrades' upkeep")] = 0
    repairs: Annotated[int, Key("LP for repairs")] = 0
    lp: Annotated[int, Key("LP before maintenance")] = 0
    other: Annotated[int, Key("added by techs and leaders", SIGNED)] = 0


def maintenance(keys: Maintenance) -> Result:
    parts = [Term(key, getattr(keys, key), "maintenance") for key in ("stations", "ships", "troops", "upgrades")]
    upkeep = sums.at_least(0, [*parts, *sums.nonzero(Term("techs and leaders", keys.other, "effects"))], "maintenance")
    cost = Sum([*upkeep.terms, Term("repairs", keys.repairs, "maintenance")])
    left = keys.lp - cost.total
    verdict = f"Maintenance and repairs take {cost.total} of {keys.lp} LP, leaving {left}."
    return answer(verdict, {"total": cost.total, "left": left}, ("LP to pay", cost))


def _upkeep_of(*kinds: str) -> OfTheGame:
    return lambda gaps, player: sum(
        gaps(unit.model, "upkeep") for unit in gaps.state.units_of(player.name) if unit.type in kinds
    )


class BuildingMax(Struct):
    potential: Annotated[int, Key("the planet's LP potential")] = 0
    pop: Annotated[int, Key("its population")] = 0
    station: Annotated[int, Key("its station's level")] = 0


def building_max(keys: BuildingMax) -> Result:
    most = sums.building_max(keys.potential, keys.pop, keys.station)
    return answer(f"At most {plural(most.total, 'unit')} an action.", {"max": most.total}, ("Building Max", most))


class Upgrade(Struct):
    level: Annotated[int, Key("the tech's level")] = 0
    size: Annotated[int, Key("its size")] = 0
    mini: Annotated[bool, Key("miniaturised")] = False


def upgrade(keys: Upgrade) -> Result:
    level, mini = keys.level, keys.mini
    cost, remove, upkeep = sums.upgrade_cost(level, mini), sums.half_up(level), sums.upgrade_upkeep(level, mini)
    size = sums.half_up(keys.size) if mini else keys.size
    halved = " ÷ 2, rounded up" if mini else ""
    lines = [
        Term(f"CR to fit: level {level}{halved}", cost, "upgrade-cost"),
        Term(f"CR to remove: level {level} ÷ 2, rounded up", remove, "upgrade-cost"),
        Term(f"LP of upkeep: level {level} ÷ {3 if mini else 2}, rounded down", upkeep, "upgrades"),
        Term(f"size {keys.size}{halved}", size, "miniaturization"),
    ]
    verdict = f"{cost} CR to fit, {remove} CR to remove, upkeep {upkeep} LP, size {size}."
    return answer(verdict, {"cost": cost, "remove": remove, "upkeep": upkeep, "size": size}, notes=lines)


class Research(OfAPlayer):
    scientists: Annotated[int, Key("scientists")] = 0
    each: Annotated[int, Key("extra RP per scientist", SIGNED)] = 0
    other: Annotated[int, Key("other RP", SIGNED)] = 0


def research(keys: Research) -> Result:
    rp = sums.research_points(keys.scientists, keys.each, keys.other)
    return answer(f"{rp.total} RP.", {"rp": rp.total}, ("RP", rp))


_REVENUE = from_the_table(
    **{kind: _planets(kind) for kind in ("home", "gaia", "fertile", "other")},
    outposts=_planets("outpost"),
    extra=lambda gaps, player: player.bonus.cr + added(gaps.state, player, "cr"),
)
_BALANCE = from_the_table(
    cr=lambda _, player: player.cr,
    revenue=lambda gaps, player: civilian.revenue(gaps.state, player).total,
    planets=lambda gaps, player: civilian.planet_upkeep(gaps, player).total,
    leaders=lambda gaps, player: civilian.leader_upkeep(gaps, player).total,
)
_TAX = from_the_table(per=lambda gaps, _: gaps.state.options.tax_check)
_PROVISIONS = from_the_table(
    pop=lambda gaps, player: population(gaps.state, player).total,
    farmers=_working_as("farmer"),
    bonus=lambda gaps, player: player.bonus.fp + player.food + added(gaps.state, player, "fp"),
    cr=lambda _, player: player.cr,
)
_LABOUR = from_the_table(
    workers=_working_as("worker"),
    potential=lambda gaps, player: sum(
        gaps.potential(it) + added(gaps.state, player, "potential") for it in gaps.state.colonies_of(player.name)
    ),
    actual=lambda gaps, player: player.bonus.lp + added(gaps.state, player, "lp"),
)
_MAINTENANCE = from_the_table(
    stations=_upkeep_of(STATION),
    ships=_upkeep_of(*SHIPS),
    troops=_upkeep_of(TROOP),
    upgrades=lambda gaps, player: sum(map(production.upkeep_of_upgrades, gaps.state.units_of(player.name))),
    other=lambda gaps, player: added(gaps.state, player, "maintenance"),
    lp=lambda gaps, player: production.labour(gaps, player).total,
)
_RESEARCH = from_the_table(
    scientists=_working_as("scientist"),
    each=lambda gaps, it: it.bonus.science + added(gaps.state, it, "science"),
    other=lambda gaps, it: it.bonus.rp + added(gaps.state, it, "rp"),
)

CALCULATORS = (
    Calculator("calc", "revenue", "CR from planets", Revenue, revenue, _REVENUE),
    Calculator("calc", "balance", "CR or debt after upkeep", Balance, balance, _BALANCE),
    Calculator("calc", "tax", "CR and unrest checks from tax", Tax, tax, _TAX),
    Calculator(
        "calc", "provisions", "food, and who starves", Provisions, provisions, _PROVISIONS, seen_by=OWNER_AND_HOST
    ),
    Calculator("calc", "scrap", "what scrap and half scrap pay", Scrap, scrap),
    Calculator("calc", "lp", "labour points", Labour, labour, _LABOUR, seen_by=OWNER_AND_HOST),
    Calculator(
        "calc",
        "maintenance",
        "LP for units and repairs",
        Maintenance,
        maintenance,
        _MAINTENANCE,
        seen_by=OWNER_AND_HOST,
    ),
    Calculator("calc", "build-max", "units that a colony can build", BuildingMax, building_max),
    Calculator("calc", "upgrade", "an upgrade's prices, upkeep and size", Upgrade, upgrade),
    Calculator("calc", "rp", "research points", Research, research, _RESEARCH, seen_by=OWNER_AND_HOST),
)
