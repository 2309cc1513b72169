"""The underground and the black market, each for any political action."""

from collections.abc import Sequence

from referee.engine.seats import Sender
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.bookkeeping.wars import sanction
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts, worded
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import deliver
from referee.games.sternenkinder.effects.events import recall
from referee.games.sternenkinder.effects.holdings import holder_of, is_clan
from referee.games.sternenkinder.fleets.neutrals import band_of
from referee.games.sternenkinder.galaxy.movement import note_arrival, relocate, require_step
from referee.games.sternenkinder.galaxy.pieces import hull_of, network_level, piece_of, remove
from referee.games.sternenkinder.galaxy.police import watchers
from referee.games.sternenkinder.model.offers import (
    KNOWN_CARD,
    OTHER_PLAYER,
    OWN_PLANET,
    At,
    among,
    hex_among,
    hex_where,
    own_piece,
    players_not_in,
)
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import PIECE, PRICE, RESOURCE, note_new_name, side_at
from referee.games.sternenkinder.politics.displays import settle_lot
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number

verbs = Verbs(needs="map")
PRICES = {"smuggling": 3, "assassination": 9, "routes": 5, "pirates": 3, "witnesses": 6}  # in AWE
BY_HAND = {
    "routes": "Move the piece one step, for good this round, with `set`. It costs 5 per hull, less your network there.",
    "pirates": "Shuffle the Pirates card into the top two of the asteroid deck.",
    "witnesses": "A civilian ship acts as an agent this round, or a new research ship starts on a network of yours.",
}
CLEAN = 6
AUCTION_FEE = 1
Bid = tuple[Player, int, str]


def _client(play: Stern) -> Player:
    player = on_turn(play, "politics")
    play.require(not is_clan(player), "underground", f"A {player.government} runs the underground, and can't use it.")
    return player


def _hire(
    play: Stern, player: Player, service: str, targets: Sequence[str], price: Amounts | None, extra: Bill | None = None
) -> None:
    state, clan = play.state, holder_of(play.state, "clan")
    spend_action(play, player, "any", service)
    bill = Bill().add("awe", service, PRICES[service], "underground")
    bill.include(extra or Bill())
    for label in targets:
        bill.add("awe", f"rival guards and police in {label}", watchers(state, player, label), "ia-price")
    if clan:
        bill.add("awe", "the clans' markup", state.markup, "underground-prices")
    bill = bill.adjusted(state, player, ["underground"]).replaced(price)
    paid = pay(play, player, f"`underground {service}`", bill, "underground")
    if clan:
        credit(play, clan, paid)


def _less_network(play: Stern, player: Player, label: str, rule: str) -> Bill:
    return Bill().add("awe", f"your network in {label}", -network_level(play.state, player, label), rule)


@verbs.add(
    "underground smuggling HOME, AWAY [for PRICE]",
    "level 1 networks on a planet of yours and in a safe system",
    example="underground smuggling 5.1, 4.1",
    home=OWN_PLANET,
    away=hex_where(lambda system: system.kind != "unknown"),
    price=PRICE,
)
def smuggling(play: Stern, home: str, away: str, price: Amounts | None = None) -> None:
    state, player, far = play.state, _client(play), play.state.at(away)
    for label in (home, away):
        play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(state.at(home).owner == player.name, "underground", f"The first hex must be {player.name}'s planet.")
    play.require(away != home, "underground", "The two networks lie in different systems.")
    play.require(far.kind != "unknown", "underground", f"{away} is still face down.")
    play.require(not far.dangerous, "underground", f"{away} is dangerous.")
    for other in state.others(player.name):
        play.require(
            far.owner != other.name and not other.pieces_at(away), "underground", f"{other.name} is in {away}."
        )
    _hire(play, player, "smuggling", (home, away), price)
    for label in (home, away):
        networks = state.chart(label).networks
        networks[player.name] = max(1, networks.get(player.name, 0))
    play.instruct(f"{player.name} has a network on {home} and in {away}.")


@verbs.add(
    "underground assassination VICTIM PIECE [clean FRAMED] [for PRICE]",
    "destroys a ship with a character; `clean` lays a diplomat's death on another player",
    victim=OTHER_PLAYER,
    piece=PIECE.offering(lambda at: [name for name, ship in at.given["victim"].pieces.items() if ship.character]),
    framed=OTHER_PLAYER,
    price=PRICE,
)
def assassination(
    play: Stern, victim: Player, piece: str, framed: Player | None = None, price: Amounts | None = None
) -> None:
    player, rule = _client(play), "underground-assassination"
    ship = piece_of(play, victim, piece)
    play.insist(victim is not player, rule, "The target must be another player's.")
    play.require(ship.character, rule, f"{victim.name}'s {piece} carries no character.")
    play.require(framed is not victim and framed is not player, rule, "The blame falls on a third player.")
    clean = _less_network(play, player, ship.at, rule).add("awe", "a clean job", CLEAN, rule) if framed else None
    _hire(play, player, "assassination", [ship.at], price, clean)
    remove(play, victim, piece, to=player)
    if ship.character == "diplomat":
        sanction(play, framed or player)


def _a_step_away(at: At) -> list[str]:
    ship = side_at(at).pieces.get(at.given["piece"])
    return at.state.neighbors(ship.at) if ship else []


@verbs.add(
    "underground routes PIECE HEX [N] [for PRICE]",
    "moves a piece one step now; N is a fleet's hull",
    piece=own_piece(),
    hex=hex_among(_a_step_away),
    n=among(Number(1), lambda at: [Number(1)] if at.given["piece"][0] == "f" else []),
    price=PRICE,
)
def routes(play: Stern, piece: str, hex: str, n: int = 0, price: Amounts | None = None) -> None:
    state, player, rule = play.state, _client(play), "underground-routes"
    ship = piece_of(play, player, piece)
    extra = _less_network(play, player, ship.at, rule)
    extra.add("awe", "more hull", PRICES["routes"] * (hull_of(piece, n) - 1), rule)
    play.require(not ship.moved, rule, f"{piece} has already moved this round.")
    require_step(play, ship.at, hex, rule)
    for enemy in (*map(state.player, state.enemies(player)), state.neutral):
        play.require(not enemy.pieces_at(hex, "f"), rule, f"{enemy.name} has a fleet in {hex}.")
    _hire(play, player, "routes", [ship.at], price, extra)
    relocate(play, player, piece, hex, for_good=True)
    note_arrival(state, player, piece, [hex])


@verbs.add(
    "underground pirates PIECE [for PRICE]",
    "you move that pirate fleet this round",
    piece=PIECE.offering(lambda at: at.state.neutral.named()),
    price=PRICE,
)
def pirates(play: Stern, piece: str, price: Amounts | None = None) -> None:
    state, player, rule = play.state, _client(play), "underground-pirates"
    fleet = piece_of(play, state.neutral, piece)
    play.require(not holder_of(state, "clan"), rule, "Under a clan government, the pirates are not for hire.")
    play.require(band_of(state, fleet) == "pirates", rule, f"{piece} is no pirate fleet that can fly.")
    _hire(play, player, "pirates", [fleet.at], price)
    state.this_round.append(f"hired {piece}")
    play.instruct(f"Put {player.name}'s cube on {piece}. In the movement phase, type `neutral: move {piece} HEX`.")


@verbs.add("underground witnesses PIECE [for PRICE]", "the ship is an agent this round", piece=own_piece(), price=PRICE)
def witness(play: Stern, piece: str, price: Amounts | None = None) -> None:
    player, rule = _client(play), "underground-witnesses"
    ship = piece_of(play, player, piece)
    transport = any(units()[unit].has("transporter") for unit in player.units)
    play.require(piece[0] != "f" or transport, rule, "That takes a civilian ship or a transporter.")
    play.insist(not ship.posing, rule, f"{piece} already acts as an agent.")
    _hire(play, player, "witnesses", [ship.at], price, _less_network(play, player, ship.at, rule))
    ship.posing = "witness"
    play.say(f"{piece} is an agent this round. It needs no technology, but a political action each time.")


@verbs.add(
    "underground witnesses HEX [for PRICE]",
    "a new research ship on your network",
    hex=hex_where(lambda system: system.networks or system.cult),
    price=PRICE,
)
def witnesses(play: Stern, hex: str, price: Amounts | None = None) -> None:
    player, rule = _client(play), "underground-witnesses"
    play.insist(network_level(play.state, player, hex), rule, f"{player.name} has no network in {hex}.")
    _hire(play, player, "witnesses", [hex], price, _less_network(play, player, hex, rule))
    deliver(play, player, ["research-ship"], hex)


@verbs.add(
    "underground SERVICE [for PRICE]",
    "pays for routes, pirates or witnesses",
    candidates=lambda state: (f"underground {service}" for service in BY_HAND if state.phase == "politics"),
    service=Name("service", BY_HAND, hint="Smuggling and assassination need their targets: see `help underground`."),
    price=PRICE,
)
def service(play: Stern, service: str, price: Amounts | None = None) -> None:
    _hire(play, _client(play), service, (), price)
    play.instruct(BY_HAND[service])


_BID = Phrase(
    "PLAYER N RESOURCE",
    lambda **bid: tuple(bid.values()),
    player=PLAYER.offering(lambda at: players_not_in(at, [bidder.name for bidder, _, _ in at.items])),
    n=Number(),
    resource=RESOURCE.offering(lambda at: [resource for _, _, resource in at.items] or RESOURCES),
)


@verbs.add(
    "auction NAME, BIDS",
    "a black market auction, with the bids as opened",
    sent_by=Sender.HOST,
    example="auction odd relic, ann 5 research, bob 3 research",
    name=KNOWN_CARD,
    bids=ListOf(_BID, counts=False),
)
def auction(play: Stern, name: str, bids: list[Bid]) -> None:
    player = on_turn(play, "politics")
    if len({bidder.name for bidder, _, _ in bids}) < len(bids):
        raise Invalid("Name each bidder once.")
    play.require(
        len({resource for _, _, resource in bids}) == 1, "auctions", "All bids are in the card's one resource."
    )
    holder = next((it.name for it in play.state.others(player.name) if name in it.cards), "")
    play.require(name != "mother seed" or not holder, "mother-seed", f"{holder} holds the one Mother Seed.")
    note_new_name(play, name)
    spend_action(play, player, "any", "an auction")
    for bidder, amount, resource in bids:
        if bidder is not player:
            fee = Bill().guess(play.state, "black market", "awe", AUCTION_FEE, "auctions")
            pay(play, bidder, "Joining the auction", fee, "auctions")
        has = bidder.accounts[resource]
        play.require(amount <= has, "auctions", f"{bidder.name} bids {worded({resource: amount})}, and has {has}.")
    (winner, amount, resource), *tied = [bid for bid in bids if bid[1] == max(amount for _, amount, _ in bids)]
    if tied:
        play.say(f"A tie at {amount}: {name} is not sold.")
        settle_lot(play, player, name, sold=False)
        return
    settle_lot(play, player, name, sold=True)
    play.say(f"{winner.name} wins {name}.")
    paid = charge(play, winner, "The bid", "auctions", instead={resource: amount})
    if name in player.cards:
        player.cards.remove(name)
        credit(play, player, {} if winner is player else paid)
    winner.cards.append(name)
    recall(play, name, winner)
