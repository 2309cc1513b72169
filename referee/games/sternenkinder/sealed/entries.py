"""Sealed ballots and bids. Once all are in, the game's own rule takes them as if they had been typed openly."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from referee.engine.questions import Choice
from referee.engine.sealing import Bid, Sealed, opened
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.allowances import left, spend_action
from referee.games.sternenkinder.data.tables import ACTIONS, RESOURCES, spelt
from referee.games.sternenkinder.institutions.reactions import settle_arrest
from referee.games.sternenkinder.model.offers import KNOWN_CARD, At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import any_time, during, end_reaction_time, on_turn
from referee.games.sternenkinder.model.words import RESOURCE
from referee.games.sternenkinder.politics import ballots, underground
from referee.games.sternenkinder.politics.ballots import SIDE, Hand
from referee.games.sternenkinder.politics.displays import settle_lot
from referee.language.signature import Parts, Phrase, Signature
from referee.language.slots import Number, Offer, Slot

T = TypeVar("T")
NOTHING = ("none", "abstain", "pass", "-")


def _opened(play: Stern, questions: list[Sealed[T]]) -> dict[str, T]:
    """Whoever can no longer afford an entry, after a `set` or `pay` in between, makes a new one."""
    entries = opened(play, questions)
    questions = [it for it in questions if it.who in entries]
    while lapsed := [it for it in questions if it.check and not it.overruled and not play.allows(it.check, it.entry)]:
        play.warn(f"The figures have changed, so the entry of {joined(it.who for it in lapsed)} no longer stands.")
        entries |= opened(play, lapsed)
    return entries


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
        rest = max(0, left(state, player, "votes").total - given.get("gold", 0)) if "side" in given else 0
        return Hand(player, given.get("side", ""), given.get("n", rest), given.get("gold", 0))

    def options(self, at: At) -> Iterable[Offer]:
        cubes = Number(1, max(1, left(at.state, at.state.player(self.name), "votes").total))
        sided = Parts("SIDE [N] [gold GOLD]", side=SIDE, n=Number(0, cubes.most), gold=cubes)
        return [sided, Parts("gold GOLD", gold=cubes), "none"]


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
    cubes = [f"{hand.side} {hand.n}"] if hand.side else []
    if hand.gold:
        cubes.append(f"gold {hand.gold}")
    return " ".join(cubes) or "nothing"


def vote(play: Stern) -> None:
    state = play.state
    during(play, "politics")
    play.insist(state.proposal, "ballots", "No law has been proposed.")
    law = state.proposal.name if state.proposal else ""
    voters = [player for player in state.in_turn_order if left(state, player, "votes").total]
    hands = _opened(play, [_ballot(play, player, law) for player in voters])
    play.say(f"The hands: {', '.join(f'{name} {_shown(hand)}' for name, hand in hands.items()) or 'none'}.")
    ballots.vote(play, list(hands.values()))


def _bid(play: Stern, bidder: Player, text: str, resource: str, fee: int = 0) -> Sealed[int | None]:
    """Whatever the auction would refuse is refused now, while the bidder can still change it."""

    def affordable(bid: int | None) -> None:
        if bid is not None:
            play.require(bidder.accounts["awe"] >= fee, "auctions", f"{bidder.name} lacks the fee of {fee} AWE.")
            has = bidder.accounts[resource] - (fee if resource == "awe" else 0)
            play.require(bid <= has, "auctions", f"{bidder.name} can bid {has} {spelt(resource)} at most.")

    form = "A number, or `none`"
    return Sealed(
        bidder.name, text, "sealed-bids", Bid(), form=form, options=("0", "none"), samples=True, check=affordable
    )


def auction(play: Stern, name: str, bidders: list[Player] | None = None, resource: str = "") -> None:
    """Among those named, or else everyone."""
    player, forced = _auctioneer(play), play.forced
    paid_in = resource or _ask_resource(play, player, name)
    questions = []
    for bidder in play.state.seated_from(player.name):
        if bidder in (bidders or play.state.survivors):
            fee = 0 if bidder is player else underground.AUCTION_FEE
            text = f"Your bid for {name}, in {spelt(paid_in)}?" + (f" Joining costs {fee} AWE." if fee else "")
            questions.append(_bid(play, bidder, text, paid_in, fee))
    bids = {who: bid for who, bid in _opened(play, questions).items() if bid is not None}
    if not (forced or play.allows(_auctioneer, play, player)):
        play.warn(f"{player.name} can no longer hold an auction, so the bids stay sealed.")
    elif bids:
        play.say(f"The bids: {_listed(bids)}.")
        _sell(play, player, name, bids, paid_in)
    else:
        play.say(f"Nobody bids for {name}.")
        spend_action(play, player, "any", "an auction")
        settle_lot(play, player, name, sold=False)


def _auctioneer(play: Stern, speaker: Player | None = None) -> Player:
    """What an auction needs, which is required before anybody types a bid."""
    with play.speaking(speaker.name if speaker else play.speaker, forced=play.forced):
        player = on_turn(play, "politics")
    spare = any(left(play.state, player, kind).total for kind in ACTIONS)
    play.require(spare, "political-actions", f"That takes a political action, and {player.name} has none left.")
    return player


def _ask_resource(play: Stern, player: Player, card: str) -> str:
    text = f"Which resource does {card} show?"
    question = Choice(player.name, text, "auctions", RESOURCE, lambda: RESOURCES, optional=True, gives_way=False)
    return play.ask(question) or play.give_up()


def _listed(bids: dict[str, int]) -> str:
    return ", ".join(f"{who} {bid}" for who, bid in bids.items())


def _sell(play: Stern, player: Player, card: str, bids: dict[str, int], resource: str) -> None:
    end_reaction_time(play.state)
    with play.speaking(player.name, forced=play.forced):
        underground.auction(play, card, [(play.state.player(who), bid, resource) for who, bid in bids.items()])


def bids(play: Stern, bidders: list[Player]) -> None:
    """Reveals them, and offers to settle them as an auction where one can be held."""
    names = dict.fromkeys(bidder.name for bidder in bidders)
    play.insist(len(names) > 1, "sealed-bids", "Sealed bids take at least two players, like `seal bids ann, bob`.")
    questions = [
        Sealed(name, "Your bid?", "sealed-bids", Number(), form="A number", options=["0"], samples=True)
        for name in names
    ]
    found = opened(play, questions)
    play.say(f"The bids: {_listed(found)}.")
    crime = play.state.last_line
    if crime and crime.action and crime.actor in found:
        if len(found) == 2 and not play.asked and settle_arrest(play, crime, found):
            return
        play.instruct(f"For an arrest, type `PLAYER: ia PIECE arrest {_listed(found)}`.")
    player = any_time(play)
    if play.asked or not play.allows(_auctioneer, play, player):
        play.say("Nothing is paid until you type the action with them.")
    elif lot := play.ask(_Lot(player.name)):
        card, resource = lot
        _sell(play, player, card, found, resource or _ask_resource(play, player, card))


class _Lot(Choice[tuple[str, str]]):
    """The card that bids were for, and its resource if that is named."""

    def __init__(self, who: str) -> None:
        slot = Phrase(
            "NAME [in RESOURCE]", lambda name, resource="": (name, resource), name=KNOWN_CARD, resource=RESOURCE
        )
        on_no = "Nothing is paid until you type the action with those bids."
        text = "Were they for a card? Name it, and the auction is settled."
        super().__init__(who, text, "sealed-bids", slot, lambda: ["a card"], check=bool, optional=True, on_no=on_no)

    def answers(self, play: Stern) -> Iterator[str]:
        return iter(())

    def numbered(self, play: Stern) -> list[str]:
        return []

    def hint(self, play: Stern) -> str:
        return "Like `choose odd relic in research`"
