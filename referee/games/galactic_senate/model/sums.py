"""The sheet's arithmetic on bare numbers, for the game and for `calc` alike. Costs round up, and gains down."""

from collections.abc import Iterable, Sequence

from referee.engine.sums import Sum
from referee.english import joined, plural
from referee.errors import Refused
from referee.games.galactic_senate.model.reference_sheet import SHEET, Mission
from referee.reply import Term

CR_PER_TAX = 2
FP_PER_FARMER = 2
HOME_DEFENCE = 2
CARD_PRICES = (4, 2)  # and 1 for each further card
RULER_EVERY = 3


def half_up(number: int) -> int:
    return -(-number // 2)


def nonzero(*terms: Term) -> list[Term]:
    return [term for term in terms if term.amount]


def negated(terms: Iterable[Term]) -> list[Term]:
    return [Term(term.label, -term.amount, term.rule) for term in terms]


def at_least(least: int, terms: list[Term], rule: str) -> Sum:
    lacking = least - Sum(terms).total
    return Sum([*terms, Term(f"never less than {least}", lacking, rule)] if lacking > 0 else terms)


def tax(civilians: int) -> Sum:
    return Sum([Term(f"{plural(civilians, 'civilian')} × {CR_PER_TAX} CR", CR_PER_TAX * civilians, "tax")])


def tax_checks(civilians: int, per: str) -> int:
    return civilians if per == "civilian" else min(1, civilians)


def food(farmers: int, bonus: int, scrap: int = 0, effects: Iterable[Term] = ()) -> Sum:
    grown = Term(f"farmers, {FP_PER_FARMER} FP each", FP_PER_FARMER * farmers, "provisions")
    extras = nonzero(Term("bonus", bonus, "provisions"), *effects, Term("scrap", scrap, "scrap"))
    return at_least(0, [grown, *extras], "food")


def food_bought(short: int, cr: int) -> int:
    return max(0, min(short, cr))


def half_scrap(upkeep: int, lower: int | None = None) -> Term:
    if lower is None:
        return Term(f"half of upkeep {upkeep}, rounded down", upkeep // 2, "half-scrap")
    return Term("the upkeep of the station's next level down", lower, "half-scrap")


def labour(workers: int, others: Iterable[Term]) -> Sum:
    return at_least(1, [Term("workers", workers, "lp"), *others], "lp")


def building_max(potential: int, pop: int, station: int) -> Sum:
    label = f"the higher of potential {potential} and half of population {pop}, rounded down"
    return Sum(
        [Term(label, max(potential, pop // 2), "build-max"), *nonzero(Term("station level", station, "build-max"))]
    )


def upgrade_cost(level: int, mini: bool) -> int:
    return half_up(level) if mini else level


def upgrade_upkeep(level: int, mini: bool) -> int:
    return level // (3 if mini else 2)


def sale(cards: int, sold: int = 0) -> Sum:
    """`sold` have gone before in the same action."""
    dear = [Term(f"card {place}", price, "selling-cards") for place, price in enumerate(CARD_PRICES, 1)][sold:][:cards]
    rest = cards - len(dear)
    return Sum([*dear, *nonzero(Term(f"{plural(rest, 'further card')} at 1 CR", rest, "selling-cards"))])


def mission(action: str, intel: int) -> Mission:
    """Refuses a stake that the sheet doesn't offer."""
    rows = [row for row in SHEET.spy if row.action == action]
    for row in rows:
        if intel > 0 and row.intel in (None, intel):
            return row
    stakes = joined((str(row.intel or "at least 1") for row in rows), "or")
    raise Refused(f"spy-{action}", f"The intel action {action} takes {stakes} Intel, not {intel}.")


def intel_defence(intel: int, home: bool) -> Sum:
    at_home = Term("the target is in its owner's home system", HOME_DEFENCE if home else 0, "home-defence")
    return Sum([Term("defending Intel", intel, "intel-chits"), *nonzero(at_home)])


def intel_lost(stake: int, defence: int, card: bool) -> int:
    return min(stake, 2 if defence >= 2 else 1 if defence or card else 0)


def bribe_price(roll: int, hire: int) -> Term:
    times = SHEET.bribe[roll - 1]
    return Term(f"a roll of {roll}: {times} × the hire of {hire} CR", times * hire, "spy-bribe")


def techs_picked(roll: int) -> int:
    return {9: 1, 10: 2}.get(roll, 0)


def research_points(scientists: int, each: int, other: int, effects: Iterable[Term] = ()) -> Sum:
    from_people = Term(f"scientists, {1 + each} RP each", scientists * (1 + each), "research")
    return at_least(0, [from_people, *nonzero(Term("other modifiers", other, "research")), *effects], "research")


def reach(station: int, tech: int) -> Sum:
    extras = (
        Term(f"half of station level {station}, rounded up", half_up(station), "range"),
        Term("tech", tech, "range"),
    )
    return at_least(0, [Term("a colony or outpost", 1, "range"), *nonzero(*extras)], "range")


def station_supply(level: int, where: str = "") -> Term:
    return Term(f"level {level} station{where}: half, rounded up", half_up(level), "supply-number")


def ship_demand(kind: str, count: int) -> Term:
    return Term(f"{plural(count, kind)} × {SHEET.demand[kind]}", count * SHEET.demand[kind], "supply-cost")


def movement_points(mp: int, short: bool) -> int:
    return half_up(mp) if short else mp


def transfer_cost(troops: int, distance: int) -> Sum:
    """`distance` is 0 within a system."""
    pairs, each = half_up(troops), max(1, distance)
    way = f"distance {distance}" if distance else "1 CR within a system"
    return Sum([Term(f"{plural(troops, 'troop')} make {plural(pairs, 'pair')}, × {way}", pairs * each, "transfer")])


def defence(base: int, unused: int, short: bool) -> Sum:
    extras = (
        Term("defender's unused MP", unused, "unused-mp"),
        Term("defender short of supply", -short, "out-of-supply"),
    )
    return Sum([Term("defence", base, "attacking"), *nonzero(*extras)])


def to_hit(accuracy: int, tech: int, short: bool, against: Sum) -> Sum:
    extras = Term("techs", tech, "attacking"), Term("attacker short of supply", -short, "out-of-supply")
    return Sum([Term("accuracy", accuracy, "attacking"), *nonzero(*extras), *negated(against.terms)])


def motion(ayes: int, noes: int) -> bool:
    return ayes > noes


def election_due(round: int, last: bool) -> bool:
    return last or (round > 0 and round % RULER_EVERY == 0)


def votes_needed(total: int, share: str) -> Term:
    if share == "majority":
        return Term(f"over half of {plural(total, 'vote')}", total // 2 + 1, "ruler")
    part, whole = map(int, share.split("/"))
    return Term(f"{share} of {plural(total, 'vote')}, rounded up", -(-total * part // whole), "ruler")


def ranks(totals: Sequence[int]) -> list[int]:
    """Ties share the better rank and skip the next."""
    return [1 + sum(other > total for other in totals) for total in totals]
