"""Buying units."""

from collections.abc import Iterator
from functools import cache

from referee.engine.remembering import only_reading
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.income import paid_in, unit_things
from referee.games.sternenkinder.bookkeeping.prices import Bill, afford, extra_capacity, settle, use_capacity
from referee.games.sternenkinder.data.tables import DEFENSES, Amounts
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.economy.buildings import BUILT
from referee.games.sternenkinder.economy.forces import (
    BATTLESUITS,
    PIECE_LETTERS,
    deliver,
    fleet_limit,
    for_sale,
    unit_by_id,
)
from referee.games.sternenkinder.economy.unlocks import require_researched, warn_of
from referee.games.sternenkinder.effects.holdings import STARBASES, flagship, is_warship
from referee.games.sternenkinder.effects.sources import effects_of, technologies
from referee.games.sternenkinder.effects.standing import has_trait, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.galaxy.pieces import is_shipyard, possible_shipyards, production_partners, shipyards
from referee.games.sternenkinder.model.book import ADVANCED
from referee.games.sternenkinder.model.offers import At, among, hex_among, price_covering, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import action, active
from referee.games.sternenkinder.model.words import side_at
from referee.language.names import slug
from referee.language.slots import ListOf, Number, Offer

verbs = Verbs()
SMALL = "small unit"  # in `this_round.used`, once for each bought


def _is_small(unit: Unit) -> bool:
    return unit.kind == "ground" and unit.has("small")


def _bills(state: State, player: Player, names: list[str]) -> list[tuple[Bill, str]]:
    """Every second small unit of a round shares the last one's point of capacity."""
    bills, small = [], player.this_round.used.count(SMALL)
    for unit in map(unit_by_id, names):
        small += _is_small(unit)
        bills.append(_bill(state, player, unit, shares=_is_small(unit) and small % 2 == 0))
    return bills


def _bill(state: State, player: Player, unit: Unit, *, shares: bool) -> tuple[Bill, str]:
    """One unit's price, and which capacity it needs."""
    pool, hull = "ground" if unit.kind == "ground" else "space", unit.hull
    bill = Bill().add(paid_in(unit), unit.id, unit.cost or 0, "buying-units")
    if unit.id == BATTLESUITS:
        bill = Bill().guess(state, "flut battlesuits", "food", unit.cost or 0, "flut-policy")
    if unit.id == "fleet":
        hull += total(state, player, "protection")
        for name in technologies(state, player):
            military = any(it.kind in ("fleets", *FITTINGS) for it in effects_of(state, name))
            bill.add("awe", name, int(military or name == "advanced construction"), "easy-fleets")
    return bill.add(pool, unit.id, 0 if shares else hull, "capacity").adjusted(state, player, unit_things(unit)), pool


def _purchases(state: State) -> Iterator[str]:
    if state.phase == "economy":
        accounts, sold = active(state).accounts, map(unit_by_id, _sold(state.easy))
        offered = (unit for unit in sold if for_sale(unit) and (unit.cost or 0) <= accounts[paid_in(unit)])
        yield from (f"buy {unit.id}" for unit in offered)


@cache
def _sold(easy: bool) -> list[str]:
    sold = [unit.id for unit in units().values() if for_sale(unit) or unit.id == BATTLESUITS]
    return [name for name in sold if not is_warship(name) or easy == (name == "fleet")]


def _on_offer(at: At) -> list[str]:
    """The table's named designs first."""
    sold = _sold(at.state.easy)
    return [*(name for name, design in at.state.blueprints.items() if design.split()[0] in sold), *sold]


def _launch_sites(at: At) -> list[str]:
    """Only where the hex makes a difference."""
    player, names = side_at(at), at.given["units"]
    if player is at.state.neutral:
        return []
    if all(name in STARBASES for name in names):
        return [*shipyards(at.state, player), *(player.pieces[name].at for name in player.named("f"))]
    return possible_shipyards(at.state, player) if {*PIECE_LETTERS, *STARBASES} & {*names} else []


def _capacity_to_spare(at: At) -> list[Offer]:
    state, player = at.state, side_at(at)
    return extra_capacity(
        state, [player, *production_partners(state, player)], _bills(state, player, at.given["units"])
    )


@verbs.add(
    "buy UNITS [HEX] [using N] [with culture] [for PRICE]",
    "buys units; civilian ships appear at HEX, or at home",
    example="buy 2 corvette, tank",
    candidates=_purchases,
    units=ListOf(unit_among(_on_offer)),
    hex=hex_among(_launch_sites),
    n=among(Number(), _capacity_to_spare),
    price=price_covering("awe"),
)
def buy(
    play: Stern, units: list[str], hex: str = "", n: int = 0, price: Amounts | None = None, with_culture: bool = False
) -> None:
    from referee.games.sternenkinder.economy.starbases import place_starbases, starbase_sites

    with action(play, "economy") as player:
        state, has_built = play.state, BUILT in player.this_round.used
        play.require(not has_built, "buildings", f"{player.name} has built, and units come first.")
        units = [ADVANCED + name if name in player.advanced else name for name in units]
        with only_reading():
            partners = production_partners(state, player)
            if with_culture:
                allowed = has_trait(state, player, "culture-for-arms")
                play.require(allowed, "just-war", "Only Just War, at war, lets culture pay for units.")
            require_available(play, player, units)
            doubts = require_researched(play, player, units)
            require_shipyard(play, player, units, hex)
            bill = _whole_bill(play, player, units, n, price)
            if with_culture:
                bill.setdefault("culture", []).extend(bill.pop("awe", []))
            bought = counted(units)
            payment = afford(play, player, f"Buying {bought}", bill, "paying", partners)
            sites = starbase_sites(play, player, units, hex)
        play.let_stand()
        warn_of(play, doubts)
        play.say(f"{player.name} buys {bought}.")
        player.this_round.used += [SMALL for name in units if _is_small(unit_by_id(name))]
        settle(play, payment)
        place_starbases(play, player, sites)
        deliver(play, player, units, hex or player.home)
        if has_trait(state, player, "united-fleets"):
            for member in state.partners(player, "federation"):
                play.say(f"United Fleets gives {member.name} the same.")
                deliver(play, member, units, member.home)


def _whole_bill(play: Stern, player: Player, names: list[str], using: int, price: Amounts | None) -> Bill:
    """The table's `price` is for all the units together, so it goes on the first."""
    bills = _bills(play.state, player, names)
    if price is not None:
        bills = [(bill.replaced({} if index else price), pool) for index, (bill, pool) in enumerate(bills)]
    use_capacity(play, bills, using)
    whole = Bill()
    for bill, _ in bills:
        whole.include(bill)
    return whole


def require_available(play: Stern, player: Player, names: list[str]) -> None:
    state = play.state
    for name in dict.fromkeys(names):
        play.insist(name not in map(slug, DEFENSES), "defenses", f"That is a building: `build HEX {name}`.")
        if name == BATTLESUITS:
            allowed = has_trait(state, player, "battlesuits")
            play.require(allowed, "flut-policy", "That needs its policy, which is Welle's.")
            continue
        play.require(for_sale(unit_by_id(name)), "buying-units", f"{unit_by_id(name).name} is not for sale.")
        if is_warship(name):
            text = "In easy combat the only warship is the `fleet`." if state.easy else "That is for easy combat only."
            play.require(state.easy == (unit_by_id(name).kind == "easy"), "easy-fleets", text)
    if state.easy and "fleet" in names:
        limit, owned = fleet_limit(state, player).total, player.units.count("fleet") - (flagship(player) == "fleet")
        text = f"{player.name} may own {limit} fleets, and has {owned}. Each ship size allows one more."
        play.require(owned + names.count("fleet") <= limit, "easy-fleets", text)


def _is_open(play: Stern, player: Player, label: str) -> bool:
    return not play.state.at(label).blockade and is_shipyard(play, player, label)


def require_shipyard(play: Stern, player: Player, names: list[str], label: str) -> None:
    state = play.state
    play.insist(not label or state.has_tile(label), "map", f"There is no tile at {label}.")
    yards = [yard for yard in shipyards(state, player) if not state.at(yard).blockade]
    mobile_yard = "sovereignty" in player.units and "defense forces" in technologies(state, player)
    if mobile_yard and all(name in STARBASES for name in names) and player.pieces_at(label, "f"):
        return
    known = f"{player.name} can launch at {', '.join(yards)}." if yards else f"{player.name} has none."
    if any(name in PIECE_LETTERS for name in names) or (label and any(map(is_warship, names))):
        label = label or player.home
        play.require(_is_open(play, player, label), "shipyards", f"{label} is no open shipyard. {known}")
    elif any(map(is_warship, names)):
        is_open = yards or any(_is_open(play, player, yard) for yard in possible_shipyards(state, player))
        play.require(is_open, "shipyards", f"Warships need a shipyard that isn't blockaded. {known}")
