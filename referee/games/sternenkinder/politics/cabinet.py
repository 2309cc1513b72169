"""The cabinet: what a player may do in politics for no action."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import counted
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import book, left, spend_action
from referee.games.sternenkinder.bookkeeping.points import award, points
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.data.geometry import around, order
from referee.games.sternenkinder.data.tables import CAPACITIES, Amounts, governments, spelt
from referee.games.sternenkinder.economy.trading import ratios, worded_ratios
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.galaxy.discovery import introduce
from referee.games.sternenkinder.galaxy.movement import relocate
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.offers import (
    OTHER_PLAYER,
    At,
    adding_up_to,
    among,
    hex_among,
    own_piece,
)
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import ACTION, AMOUNTS, CARD, PRICE, RESOURCE, side_at
from referee.language.slots import ListOf, Name, Offer

verbs = Verbs()
PRICES = {"aid": 5, "commission": 3, "convert": 1, "machines": 5, "invest": 5, "delegation": 3, "expedition": 5}
AID_PER_POINT = 3
GIFT = 45
MOST_COMMISSIONS = 2
ANALYSIS = 3
EXPEDITION_CARDS, EXPEDITION_RESEARCH, PER_EXPEDITION = 3, 10, 5


def minister(play: Stern, *, ordinary_only: bool = False) -> Player:
    player = on_turn(play, "politics")
    barred = is_clan(player) or (ordinary_only and governments()[player.government].special)
    play.require(not barred, "special-governments", f"A {player.government} can't ask the cabinet for that.")
    return player


def _charge(play: Stern, player: Player, name: str, rule: str, price: Amounts | None) -> None:
    charge(play, player, f"`cabinet {name}`", rule, {"culture": PRICES[name]}, "cabinet", price)


def _requests(state: State) -> Iterator[str]:
    plain = ("aid", "commission", "machines", "invest food", "invest research", "bureaucracy")
    return (f"cabinet {request}" for request in plain if state.phase == "politics")


@verbs.add("cabinet aid [for PRICE]", "+1 income of each resource", candidates=_requests, price=PRICE)
def aid(play: Stern, price: Amounts | None = None) -> None:
    player = minister(play, ordinary_only=True)
    bill = Bill().add("culture", f"aid number {player.aid + 1}", PRICES["aid"] * (player.aid + 1), "aid")
    bill.add("culture", "3 per victory point", AID_PER_POINT * max(0, points(play.state, player).total), "aid")
    pay(play, player, "Development aid", bill.adjusted(play.state, player, ["cabinet"]).replaced(price), "aid")
    player.aid += 1
    play.report(player.name, "+1 income of each resource")


def _gifts(at: At) -> list[Offer]:
    return [adding_up_to(GIFT, {resource: max(0, has) for resource, has in side_at(at).accounts.items()})]


@verbs.add(
    "cabinet gift AMOUNTS",
    "45 resources for a point",
    example="cabinet gift 40 food, 5 awe",
    amounts=among(AMOUNTS, _gifts),
)
def gift(play: Stern, amounts: Amounts) -> None:
    player, given = minister(play), sum(amounts.values())
    play.require(given == GIFT, "gift", f"A gift is {GIFT} resources, not {given}.")
    charge(play, player, "That gift", "gift", instead=amounts)
    award(play, player, 1, "a gift to the High Council", "gift")


@verbs.add("cabinet commission [for PRICE]", "one more free action, twice a round", price=PRICE)
def commission(play: Stern, price: Amounts | None = None) -> None:
    player = minister(play)
    used = player.this_round.used
    play.require(used.count("commission") < MOST_COMMISSIONS, "commission", "Two commissions a round are the most.")
    _charge(play, player, "commission", "commission", price)
    used.append("commission")
    book(play.state, player, "free", 1, "a commission", "commission")
    play.report(player.name, "+1 free action")


@verbs.add(
    "cabinet convert OLD NEW [for PRICE]",
    "turns one kind of political action into another",
    example="cabinet convert law government",
    old=ACTION,
    new=ACTION,
    price=PRICE,
)
def convert(play: Stern, old: str, new: str, price: Amounts | None = None) -> None:
    state, player = play.state, minister(play)
    play.insist(old != new, "commission", "Name two different kinds of action.")
    play.require(left(state, player, old).total, "commission", f"{player.name} has no {old} action left.")
    _charge(play, player, "convert", "commission", price)
    book(state, player, old, -1, f"converted to {new}", "commission")
    book(state, player, new, 1, f"converted from {old}", "commission")
    play.report(player.name, f"one {old} action is now a {new} action")


@verbs.add("cabinet machines [for PRICE]", "+1 ground and space capacity this round", price=PRICE)
def machines(play: Stern, price: Amounts | None = None) -> None:
    player = minister(play)
    _charge(play, player, "machines", "machines", price)
    for pool in CAPACITIES:
        book(play.state, player, pool, 1, "machine parts", "machines")
    play.report(player.name, "+1 ground and +1 space capacity this round")


@verbs.add("cabinet invest RESOURCE [for PRICE]", "improves its ratio with AWE", resource=RESOURCE, price=PRICE)
def invest(play: Stern, resource: str, price: Amounts | None = None) -> None:
    state, player = play.state, minister(play)
    play.insist(resource != "awe", "trade-investment", "Every ratio is with AWE: name the other resource.")
    before = ratios(state, player)
    player.invested.append(resource)
    text = f"{player.name} has no ratio between {spelt(resource)} and AWE that is worse than 2:1."
    play.require(ratios(state, player) != before, "trade-investment", text)
    _charge(play, player, "invest", "trade-investment", price)
    play.say(f"{player.name} now trades {worded_ratios(state, player)}.")


@verbs.add(
    "cabinet delegation PIECE HOST [for PRICE]",
    "sends a diplomat from your homeworld to another",
    piece=own_piece("r"),
    host=OTHER_PLAYER,
    price=PRICE,
)
def delegation(play: Stern, piece: str, host: Player, price: Amounts | None = None) -> None:
    player = minister(play)
    ship = piece_of(play, player, piece)
    play.insist(host is not player, "delegation", "A delegation goes to another player.")
    play.require(ship.character == "diplomat", "delegation", f"{piece} carries no diplomat.")
    play.require(ship.at == player.home, "delegation", f"{piece} is in {ship.at}, not on the homeworld.")
    play.require(host.name not in play.state.enemies(player), "delegation", f"{host.name} is an enemy.")
    play.require(not ship.cargo, "delegation", f"A delegation carries no cubes, and {piece} has {counted(ship.cargo)}.")
    _charge(play, player, "delegation", "delegation", price)
    relocate(play, player, piece, host.home, for_good=True)
    introduce(play, player, host)


@verbs.add("cabinet bureaucracy [ACTION]", "gives up a political action for 1 culture", action=ACTION)
def bureaucracy(play: Stern, action: str = "any") -> None:
    player = minister(play)
    spend_action(play, player, action, "given up")
    credit(play, player, {guessed(play, "bureaucracy", "culture"): 1})


@verbs.add(
    "cabinet analyze [NAME]",
    "sells an event card, from your hand or in play, for 3 research",
    name=CARD.offering(lambda at: side_at(at).cards),
)
def analyze(play: Stern, name: str = "") -> None:
    player = minister(play)
    if name:
        play.insist(name in player.cards, "analyzing", f"{player.name} has no card {name} in play.")
        player.cards.remove(name)
    play.instruct(f"Discard {name or 'an event card from your hand'}.")
    credit(play, player, {guessed(play, "analyze", "research"): ANALYSIS})


def _beyond_the_map(at: At) -> list[str]:
    ship = side_at(at).pieces.get(at.given["piece"])
    return [label for label in around(ship.at) if not at.state.has_tile(label)] if ship else []


@verbs.add(
    "cabinet expedition [PIECE HEX MEANS] [, YIELDS] [for PRICE]",
    "finds a planet beyond the map, also for 3 `cards`, the `planet` set aside, or research (`pay`)",
    example="cabinet expedition r1 6.1 cards, 2 food",
    piece=own_piece("r"),
    hex=hex_among(_beyond_the_map),
    means=Name("means", ("cards", "planet", "pay")),
    yields=ListOf(RESOURCE),
    price=PRICE,
)
def expedition(
    play: Stern,
    piece: str = "",
    hex: str = "",
    means: str = "",
    yields: list[str] | None = None,
    price: Amounts | None = None,
) -> None:
    state, player, rule = play.state, minister(play), "expedition"
    if bool(yields) != (means in ("cards", "pay")):
        raise Invalid(
            "Type like `cabinet expedition r1 6.1 cards, 2 food`, or `pay, 2 food`. A `planet` has its yield."
        )
    bill = Bill().add("culture", "an expedition", PRICES[rule], rule).adjusted(state, player, ["cabinet"])
    if means == "pay":
        bill.guess(state, rule, "research", EXPEDITION_RESEARCH + PER_EXPEDITION * player.expeditions, rule)
    if piece:
        _require_frontier(play, player, piece, hex)
        play.insist(means != "planet" or player.planets_aside, rule, f"{player.name} has no planet set aside.")
    pay(play, player, "The expedition", bill.replaced(price), rule)
    if not piece:
        play.instruct("Only the price is settled. Enter the new planet and the ship with `set`.")
        return
    state.systems[hex] = System("planet", yields or player.planets_aside.pop(0))
    player.expeditions += 1
    if means == "cards":
        play.instruct(f"Discard {EXPEDITION_CARDS} event cards.")
    play.instruct(f"Lay a planet on {hex}: {counted(state.at(hex).yields)}.")
    relocate(play, player, piece, hex, for_good=True)


def _require_frontier(play: Stern, player: Player, piece: str, label: str) -> None:
    """A research ship in the outermost full ring, and an empty place beside it."""
    state, start, rule = play.state, piece_of(play, player, piece).at, "expedition"
    play.require(piece[0] == "r", rule, "An expedition takes a research ship.")
    play.require(order(start)[0] == state.rings, rule, f"{piece} is in {start}, not in ring {state.rings}.")
    beyond = label in around(start) and not state.has_tile(label) and order(label)[0] == state.rings + 1
    play.insist(beyond, rule, f"{label} is no empty place beside {start}, beyond the map.")
