"""Kosme's protection: the ships that the cabinet borrows for a round."""

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.prices import Bill, ask_price, pay
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.accounts import KOSME_FUNDS
from referee.games.sternenkinder.economy.forces import add_units, take_units
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.model.offers import not_yet_listed, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import outside_battle
from referee.games.sternenkinder.model.words import PRICE
from referee.games.sternenkinder.politics.cabinet import minister
from referee.language.slots import ListOf

verbs = Verbs()


def kosme_price(state: State, player: Player, unit: str) -> Bill:
    """The advanced hull's."""
    hull = units().get(unit.replace("kosme-", "adv-"), units()[unit])
    return Bill().add("culture", unit, hull.cost or 0, "kosme-protection").adjusted(state, player, ["cabinet"])


@verbs.add(
    "cabinet kosme [UNITS] [for PRICE]",
    "borrows Kosme ships until the round ends",
    example="cabinet kosme kosme corvette, kosme destroyer",
    units=ListOf(unit_among(lambda at: not_yet_listed(at, filter(is_kosme, units())))),
    price=PRICE,
)
def kosme(play: Stern, units: list[str] | None = None, price: Amounts | None = None) -> None:
    state, player, rule = play.state, outside_battle(play), "kosme-protection"
    funds = Sum(player.this_round.bookings.get(KOSME_FUNDS, [])).total if state.phase == "economy" else 0
    if not funds:
        minister(play, ordinary_only=True)
    play.require("kosme" not in player.this_round.used, rule, "Kosme helps only once a round.")
    play.require(not any(map(is_kosme, state.neutral.units)), rule, "Not while the Kosme fleet is in play.")
    play.require(
        "competitive war" not in state.crisis, "competitive-war", "Kosme's ships stay away during this crisis."
    )
    ships = units or []
    if price is None and not ships and state.easy:
        ships = ["kosme"]
    bill = _kosme_bill(play, player, ships) if ships or price is not None else _asked_bill(play, player)
    bill.add("culture", "the blockaded homeworld's income", -min(funds, bill.due("culture")), rule)
    pay(play, player, "Kosme's help", bill.replaced(price), rule)
    player.this_round.used.append("kosme")
    add_units(play, player, ships)
    play.instruct(
        "Place the ships on your planets or guards. They leave as the round ends; each one lost is paid again."
    )
    if not ships:
        play.say("Only the price is settled. `cabinet kosme kosme corvette` would also track the ships.")


def _kosme_bill(play: Stern, player: Player, ships: list[str]) -> Bill:
    state, bill, rule = play.state, Bill(), "kosme-protection"
    offer = "the one fleet `kosme`" if state.easy else "its own ships, such as `kosme corvette`"
    for ship in ships:
        play.insist(is_kosme(ship) and state.easy == (ship == "kosme"), rule, f"Kosme lends only {offer}.")
        bill.include(kosme_price(state, player, ship))
    play.require(len({*ships}) == len(ships), rule, "Kosme lends no ship twice.")
    return bill


def _asked_bill(play: Stern, player: Player) -> Bill:
    """For ships that weren't named."""
    bill = Bill()
    for resource, amount in ask_price(play, "Kosme's help").items():
        bill.add(resource, "Kosme's ships", amount, "kosme-protection")
    return bill.adjusted(play.state, player, ["cabinet"])


def recall_kosme_ships(play: Stern) -> None:
    for player in play.state.in_turn_order:
        if ships := list(filter(is_kosme, player.units)):
            take_units(play, player, ships)
            play.instruct(f"{player.name} hands back {counted(ships)}.")
