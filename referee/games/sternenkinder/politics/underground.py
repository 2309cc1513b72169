"""The underground and the black market, each for any political action."""

from collections.abc import Sequence

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.economy.allowances import spend_action
from referee.games.sternenkinder.economy.prices import Bill, charge, credit, pay
from referee.games.sternenkinder.effects.cards import recall
from referee.games.sternenkinder.effects.standing import GUESSED
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove
from referee.games.sternenkinder.politics.governments import holder_of
from referee.games.sternenkinder.politics.institutions import watchers
from referee.games.sternenkinder.politics.war import is_clan, sanction
from referee.games.sternenkinder.rounds.turns import on_turn
from referee.games.sternenkinder.state import Player, Stern
from referee.games.sternenkinder.tables import Amounts, worded
from referee.games.sternenkinder.words import AMOUNTS, CARD, PIECE, RESOURCE, note_new_name
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number

verbs = Verbs()
PRICES = {"smuggling": 3, "assassination": 9, "routes": 5, "pirates": 3, "witnesses": 6}  # in AWE
BY_HAND = {
    "routes": "Move the piece one step, for good this round, with `set`. It costs 5 per hull, less your network there.",
    "pirates": "Steer a pirate fleet this round, or shuffle the Pirates card into the top two of the asteroid deck.",
    "witnesses": "A civilian ship acts as an agent this round, or a new research ship starts on a network of yours.",
}
AUCTION_FEE = 1
Bid = tuple[Player, int, str]
BID = Phrase("PLAYER N RESOURCE", lambda **bid: tuple(bid.values()), player=PLAYER, n=Number(), resource=RESOURCE)


def _client(play: Stern) -> Player:
    player = on_turn(play, "politics")
    play.require(not is_clan(player), "underground", f"A {player.government} runs the underground, and can't use it.")
    return player


def _hire(play: Stern, player: Player, service: str, targets: Sequence[str], price: Amounts | None) -> None:
    state = play.state
    spend_action(play, player, "any", service)
    bill = Bill().add("awe", service, PRICES[service], "underground")
    for label in targets:
        bill.add("awe", f"rival guards and police in {label}", watchers(state, player, label), "ia-price")
    bill = bill.adjusted(state, player, ["underground"]).replaced(price)
    paid = pay(play, player, f"`underground {service}`", bill, "underground")
    if clan := holder_of(state, "clan"):
        credit(play, clan, paid)


@verbs.add(
    "underground smuggling HOME, AWAY [for PRICE]",
    "level 1 networks on a planet of yours and in a safe system",
    example="underground smuggling 5.1, 4.1",
    home=HEX,
    away=HEX,
    price=AMOUNTS,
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
    "underground assassination VICTIM PIECE [for PRICE]",
    "destroys a ship with a character",
    victim=PLAYER,
    piece=PIECE,
    price=AMOUNTS,
)
def assassination(play: Stern, victim: Player, piece: str, price: Amounts | None = None) -> None:
    player = _client(play)
    ship = piece_of(play, victim, piece)
    play.insist(victim is not player, "underground", "The target must be another player's.")
    play.require(ship.character, "underground", f"{victim.name}'s {piece} carries no character.")
    _hire(play, player, "assassination", [ship.at], price)
    remove(play, victim, piece, to=player)
    if ship.character == "diplomat":
        sanction(play, player)


@verbs.add(
    "underground SERVICE [for PRICE]",
    "pays for routes, pirates or witnesses",
    candidates=lambda state: (f"underground {service}" for service in BY_HAND if state.phase == "politics"),
    service=Name("service", BY_HAND, hint="`help underground` shows smuggling and assassination."),
    price=AMOUNTS,
)
def service(play: Stern, service: str, price: Amounts | None = None) -> None:
    _hire(play, _client(play), service, (), price)
    play.instruct(BY_HAND[service])


@verbs.add(
    "auction NAME, BIDS",
    "a black market auction, with the bids as opened",
    example="auction odd relic, ann 5 research, bob 3 research",
    name=CARD,
    bids=ListOf(BID, counts=False),
)
def auction(play: Stern, name: str, bids: list[Bid]) -> None:
    player = on_turn(play, "politics")
    if len({bidder.name for bidder, _, _ in bids}) < len(bids):
        raise Invalid("Name each bidder once.")
    play.require(
        len({resource for _, _, resource in bids}) == 1, "auctions", "All bids are in the card's one resource."
    )
    note_new_name(play, name)
    spend_action(play, player, "any", "an auction")
    for bidder, amount, resource in bids:
        if bidder is not player:
            charge(play, bidder, "Joining the auction", "auctions", instead={"awe": AUCTION_FEE})
        has = bidder.accounts[resource]
        play.require(amount <= has, "auctions", f"{bidder.name} bids {worded({resource: amount})}, and has {has}.")
    if any(bidder is not player for bidder, _, _ in bids):
        play.say(f"That the fee is in AWE rests on {GUESSED}.")
    (winner, amount, resource), *tied = [bid for bid in bids if bid[1] == max(amount for _, amount, _ in bids)]
    if tied:
        play.say(f"A tie at {amount}: {name} is not sold.")
        return
    play.say(f"{winner.name} wins {name}.")
    paid = charge(play, winner, "The bid", "auctions", instead={resource: amount})
    if name in player.cards and winner is not player:
        player.cards.remove(name)
        credit(play, player, paid)
    winner.cards.append(name)
    recall(play, name)
