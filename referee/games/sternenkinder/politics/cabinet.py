"""The cabinet: what a player may do in politics for no action."""

from collections.abc import Iterator

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.economy.allowances import book, left, spend_action
from referee.games.sternenkinder.economy.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.economy.trading import ratios, worded_ratios
from referee.games.sternenkinder.effects.standing import GUESSED
from referee.games.sternenkinder.galaxy.discovery import introduce
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.politics.war import is_clan
from referee.games.sternenkinder.rounds.points import award, points
from referee.games.sternenkinder.rounds.turns import on_turn
from referee.games.sternenkinder.state import Player, State, Stern
from referee.games.sternenkinder.tables import CAPACITIES, Amounts, governments, spelt
from referee.games.sternenkinder.words import ACTION, AMOUNTS, PIECE, RESOURCE

verbs = Verbs()
PRICES = {"aid": 5, "commission": 3, "convert": 1, "machines": 5, "invest": 5, "delegation": 3, "expedition": 5}
AID_PER_POINT = 3
GIFT = 45
MOST_COMMISSIONS = 2
EASY_KOSME_FLEET = 10


def _minister(play: Stern, *, ordinary_only: bool = False) -> Player:
    player = on_turn(play, "politics")
    barred = is_clan(player) or (ordinary_only and governments()[player.government].special)
    play.require(not barred, "special-governments", f"A {player.government} can't ask the cabinet for that.")
    return player


def _charge(play: Stern, player: Player, name: str, rule: str, price: Amounts | None) -> None:
    charge(play, player, f"`cabinet {name}`", rule, {"culture": PRICES[name]}, "cabinet", price)


def _requests(state: State) -> Iterator[str]:
    plain = ("aid", "commission", "machines", "invest food", "invest research", "bureaucracy")
    return (f"cabinet {request}" for request in plain if state.phase == "politics")


@verbs.add("cabinet aid [for PRICE]", "+1 income of each resource", candidates=_requests, price=AMOUNTS)
def aid(play: Stern, price: Amounts | None = None) -> None:
    player = _minister(play, ordinary_only=True)
    bill = Bill().add("culture", f"aid number {player.aid + 1}", PRICES["aid"] * (player.aid + 1), "aid")
    bill.add("culture", "3 per victory point", AID_PER_POINT * max(0, points(play.state, player).total), "aid")
    pay(play, player, "Development aid", bill.adjusted(play.state, player, ["cabinet"]).replaced(price), "aid")
    player.aid += 1
    play.report(player.name, "+1 income of each resource")


@verbs.add("cabinet gift AMOUNTS", "45 resources for a point", example="cabinet gift 40 food, 5 awe", amounts=AMOUNTS)
def gift(play: Stern, amounts: Amounts) -> None:
    player, given = _minister(play), sum(amounts.values())
    play.require(given == GIFT, "gift", f"A gift is {GIFT} resources, not {given}.")
    charge(play, player, "That gift", "gift", instead=amounts)
    award(play, player, 1, "a gift to the High Council", "gift")


@verbs.add("cabinet commission [for PRICE]", "one more free action, twice a round", price=AMOUNTS)
def commission(play: Stern, price: Amounts | None = None) -> None:
    player = _minister(play)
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
    price=AMOUNTS,
)
def convert(play: Stern, old: str, new: str, price: Amounts | None = None) -> None:
    state, player = play.state, _minister(play)
    play.insist(old != new, "commission", "Name two different kinds of action.")
    play.require(left(state, player, old).total, "commission", f"{player.name} has no {old} action left.")
    _charge(play, player, "convert", "commission", price)
    book(state, player, old, -1, f"converted to {new}", "commission")
    book(state, player, new, 1, f"converted from {old}", "commission")
    play.report(player.name, f"one {old} action is now a {new} action")


@verbs.add("cabinet machines [for PRICE]", "+1 ground and space capacity this round", price=AMOUNTS)
def machines(play: Stern, price: Amounts | None = None) -> None:
    player = _minister(play)
    _charge(play, player, "machines", "machines", price)
    for pool in CAPACITIES:
        book(play.state, player, pool, 1, "machine parts", "machines")
    play.report(player.name, "+1 ground and +1 space capacity this round")


@verbs.add("cabinet invest RESOURCE [for PRICE]", "improves its ratio with AWE", resource=RESOURCE, price=AMOUNTS)
def invest(play: Stern, resource: str, price: Amounts | None = None) -> None:
    state, player = play.state, _minister(play)
    before = ratios(state, player)
    player.invested.append(resource)
    text = f"{player.name} has no ratio between {spelt(resource)} and AWE that is worse than 2:1."
    play.require(ratios(state, player) != before, "trade-investment", text)
    _charge(play, player, "invest", "trade-investment", price)
    play.say(f"{player.name} now trades {worded_ratios(state, player)}.")


@verbs.add(
    "cabinet delegation PIECE HOST [for PRICE]",
    "sends a diplomat from your homeworld to another",
    piece=PIECE,
    host=PLAYER,
    price=AMOUNTS,
)
def delegation(play: Stern, piece: str, host: Player, price: Amounts | None = None) -> None:
    player = _minister(play)
    ship = piece_of(play, player, piece)
    play.insist(host is not player, "delegation", "A delegation goes to another player.")
    play.require(ship.character == "diplomat", "delegation", f"{piece} carries no diplomat.")
    play.require(ship.at == player.home, "delegation", f"{piece} is in {ship.at}, not on the homeworld.")
    play.require(host.name not in play.state.enemies(player), "delegation", f"{host.name} is an enemy.")
    _charge(play, player, "delegation", "delegation", price)
    ship.at, ship.moved = host.home, True
    play.instruct(f"Put {piece} on {host.home}. It doesn't move again this round.")
    introduce(play, player, host)


@verbs.add("cabinet bureaucracy [ACTION]", "gives up a political action for 1 culture", action=ACTION)
def bureaucracy(play: Stern, action: str = "any") -> None:
    player = _minister(play)
    spend_action(play, player, action, "given up")
    credit(play, player, {"culture": 1})
    play.say(f"That it is culture rests on {GUESSED}.")


@verbs.add("cabinet analyze", "sells an event card for 3 research")
def analyze(play: Stern) -> None:
    credit(play, _minister(play), {"research": 3})
    play.instruct(f"Discard an event card from your hand. That it pays research rests on {GUESSED}.")


@verbs.add("cabinet expedition [for PRICE]", "pays for an expedition beyond the map", price=AMOUNTS)
def expedition(play: Stern, price: Amounts | None = None) -> None:
    _charge(play, _minister(play), "expedition", "expedition", price)
    play.instruct("Also give 3 event cards, a planet set aside, or 10 research plus 5 per earlier expedition.")
    play.instruct("Enter the new planet and the ship with `set`.")


@verbs.add("cabinet kosme [for PRICE]", "pays for Kosme ships until the end phase", price=AMOUNTS)
def kosme(play: Stern, price: Amounts | None = None) -> None:
    player = _minister(play, ordinary_only=True)
    play.require("kosme" not in player.this_round.used, "kosme-protection", "Kosme helps only once a round.")
    if price is None and not play.state.easy:
        raise Invalid("Add up the ships' advanced prices, and type them like `cabinet kosme for 10 culture`.")
    charge(play, player, "Kosme's help", "kosme-protection", {"culture": EASY_KOSME_FLEET}, "cabinet", price)
    player.this_round.used.append("kosme")
    play.instruct(
        "Place the ships on your planets or guards. They leave in the end phase; each one lost is paid again."
    )
