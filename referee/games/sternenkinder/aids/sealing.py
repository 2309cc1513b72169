"""Sealed ballots and bids. Once all are in, the game's own rule takes them as if they had been typed openly."""

from typing import Any

from referee.engine.questions import Choice
from referee.engine.sealing import Sealed, opened
from referee.games.sternenkinder.economy.allowances import left, spend_action
from referee.games.sternenkinder.politics import council, underground
from referee.games.sternenkinder.politics.council import SIDE, Hand
from referee.games.sternenkinder.rounds.turns import during, on_turn
from referee.games.sternenkinder.state import Player, State, Stern
from referee.games.sternenkinder.tables import ACTIONS, RESOURCES, spelt
from referee.games.sternenkinder.words import RESOURCE
from referee.language.signature import Signature
from referee.language.slots import Number, Slot
from referee.views import plural

NOTHING = ("none", "abstain", "pass", "-")


class _Cubes(Slot[Hand]):
    """`yes 2 gold 1`. A side alone has all the votes that aren't gold."""

    form = Signature("[SIDE] [N] [gold GOLD]", {"side": SIDE, "n": Number(), "gold": Number()})

    def __init__(self, player: Player) -> None:
        self.name = player.name

    def read(self, text: str, state: State) -> Hand:
        player = state.player(self.name)
        if text.lower() in (*NOTHING, "0"):
            return Hand(player)
        given = self.form.read(text, state)
        if "gold" not in given or "n" in given:
            SIDE.read(given.get("side", text), state)  # other cubes need their side
        rest = max(0, left(state, player, "votes").total - given.get("gold", 0)) * ("side" in given)
        return Hand(player, given.get("side", ""), given.get("n", rest), given.get("gold", 0))


def _ballot(play: Stern, player: Player, law: str) -> Sealed[Hand]:
    def affordable(hand: Hand) -> None:
        has = left(play.state, player, "votes").total
        play.require(hand.n + hand.gold <= has, "council", f"{player.name} has only {plural(has, 'vote')}.")

    text = f"Your hand on {law}, of {plural(left(play.state, player, 'votes').total, 'vote')}?"
    form = "`yes` or `no` for all, or like `yes 2 gold 1`, or `none`"
    options = ("yes", "no", "none")
    return Sealed(
        player.name, text, "sealed-bids", _Cubes(player), form=form, options=options, samples=True, check=affordable
    )


def _shown(hand: Hand) -> str:
    return " ".join([f"{hand.side} {hand.n}"] * bool(hand.side) + [f"gold {hand.gold}"] * bool(hand.gold)) or "nothing"


def vote(play: Stern) -> None:
    state = play.state
    during(play, "politics")
    play.insist(state.proposal, "ballots", "No law has been proposed.")
    law = state.proposal.name if state.proposal else ""
    voters = [player for player in state.in_turn_order if left(state, player, "votes").total]
    hands = opened(play, [_ballot(play, player, law) for player in voters])
    play.say(f"The hands: {', '.join(f'{name} {_shown(hand)}' for name, hand in hands.items()) or 'none'}.")
    council.vote(play, list(hands.values()))


class _Bid(Slot[int | None]):
    def read(self, text: str, state: Any) -> int | None:
        return None if text.lower() in (*NOTHING, "no") else Number().read(text, state)


def _bid(play: Stern, bidder: Player, text: str, resource: str, fee: int = 0) -> Sealed[int | None]:
    """Whatever the auction would refuse is refused now, while the bidder can still change it."""

    def affordable(bid: int | None) -> None:
        if bid is not None:
            play.require(bidder.accounts["awe"] >= fee, "auctions", f"{bidder.name} lacks the fee of {fee} AWE.")
            has = bidder.accounts[resource] - fee * (resource == "awe")
            play.require(bid <= has, "auctions", f"{bidder.name} can bid {has} {spelt(resource)} at most.")

    form = "A number, or `none`"
    return Sealed(
        bidder.name, text, "sealed-bids", _Bid(), form=form, options=("0", "none"), samples=True, check=affordable
    )


def auction(play: Stern, name: str, resource: str = "") -> None:
    player, state = on_turn(play, "politics"), play.state
    _require_action(play, player)
    text = f"Which resource does {name} show?"
    paid_in = resource or play.ask(Choice(player.name, text, "auctions", RESOURCE, lambda: RESOURCES)) or play.give_up()
    questions = []
    for bidder in state.seated_from(player.name):
        fee = underground.AUCTION_FEE * (bidder is not player)
        text = f"Your bid for {name}, in {spelt(paid_in)}?" + f" Joining costs {fee} AWE." * bool(fee)
        questions.append(_bid(play, bidder, text, paid_in, fee))
    bids = {who: bid for who, bid in opened(play, questions).items() if bid is not None}
    if not bids:
        play.say(f"Nobody bids for {name}.")
        spend_action(play, player, "any", "an auction")
        return
    play.say(f"The bids: {', '.join(f'{who} {bid}' for who, bid in bids.items())}.")
    underground.auction(play, name, [(state.player(who), bid, paid_in) for who, bid in bids.items()])


def _require_action(play: Stern, player: Player) -> None:
    """Before anybody types a bid."""
    spare = any(left(play.state, player, kind).total for kind in ACTIONS)
    play.require(spare, "political-actions", f"That takes a political action, and {player.name} has none left.")


def bids(play: Stern, bidders: list[Player]) -> None:
    """Nothing is paid: the line that the bids belong to does that."""
    names = dict.fromkeys(bidder.name for bidder in bidders)
    play.insist(len(names) > 1, "sealed-bids", "Sealed bids take at least two players, like `seal bids ann, bob`.")
    questions = [
        Sealed(name, "Your bid?", "sealed-bids", Number(), form="A number", options=["0"], samples=True)
        for name in names
    ]
    found = ", ".join(f"{name} {bid}" for name, bid in opened(play, questions).items())
    play.say(f"The bids: {found}. Nothing is paid until you type the action with them.")
