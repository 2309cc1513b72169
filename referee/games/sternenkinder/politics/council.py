"""The High Council: proposing laws, buying votes and the ballot."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.economy.allowances import book, left, spend_action
from referee.games.sternenkinder.economy.prices import Bill, pay
from referee.games.sternenkinder.effects.cards import recall
from referee.games.sternenkinder.effects.standing import technologies
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.politics.war import owe
from referee.games.sternenkinder.rounds.endings import win
from referee.games.sternenkinder.rounds.turns import active, during, on_turn
from referee.games.sternenkinder.state import Law, Player, State, Stern
from referee.games.sternenkinder.tables import SOVEREIGN, Amounts
from referee.games.sternenkinder.words import ACTION, AMOUNTS, LAW, note_new_name
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Name, Number, Slot
from referee.views import joined, plural

verbs = Verbs()
VOTE_PRICE, UNITED_VOTE_PRICE = 5, 3
GOLD_PER_RESOURCE = 2
SIDE = Name("side", ("yes", "no"))
SIDE.most_words = 1


class Hand(Struct, frozen=True):
    """The cubes that one player shows."""

    player: Player
    side: str = ""
    n: int = 0
    gold: int = 0


HANDS = ListOf(
    Phrase("PLAYER [SIDE N] [gold GOLD]", Hand, player=PLAYER, side=SIDE, n=Number(), gold=Number()),
    counts=False,
    may_be_empty=True,
)


class _Votes(Slot[int]):
    """`2 votes`."""

    def read(self, text: str, state: Any) -> int:
        if not (found := re.fullmatch(r"(?:(\d+) )?votes?", text.lower())):
            raise Misfit("")
        return Number(1).read(found[1] or "1", state)


def payout(gold: int, side: str, *, passed: bool) -> int:
    return gold // GOLD_PER_RESOURCE if side == ("yes" if passed else "no") else 0


@verbs.add(
    "act ACTION",
    "spends a political action on something hidden, such as drawing a law",
    example="act law",
    candidates=lambda state: ["act law", "act government"] * (state.phase == "politics"),
    action=ACTION,
)
def act(play: Stern, action: str) -> None:
    spend_action(play, on_turn(play, "politics"), action, "something hidden")
    if action == "law":
        play.instruct("If you draw a law: keep no more cards than you have law and free actions.")


@verbs.add("propose NAME", "puts a law to the High Council", example="propose open skies", name=LAW)
def propose(play: Stern, name: str) -> None:
    state, player = play.state, on_turn(play, "politics")
    hidden = joined(it.name for it in state.players if not state.discovered(it))
    play.require(council_meets(state), "council", f"The council can't meet: nobody has discovered {hidden}.")
    require_no_ballot(play)
    play.require(name != SOVEREIGN or len(state.players) > 2, "sovereign", "With two players there is no sovereign.")
    active_already = any(law.name == name for law in state.laws)
    play.require(not active_already, "law-keywords", f"{name} is in force. Only a Repeatable law is proposed again.")
    note_new_name(play, name)
    spend_action(play, player, "law", name)
    state.proposal = Law(name, player.name)
    votes = ", ".join(f"{it.name} {left(state, it, 'votes').total}" for it in state.in_turn_order)
    play.say(f"{player.name} proposes {name}. Votes: {votes}; `buy 1 vote` adds one.")
    play.instruct("Take cubes in hand and show them together. A law marked Always comes first, and only one a round.")


def require_no_ballot(play: Stern) -> None:
    if proposal := play.state.proposal:
        play.require(False, "law-order", f"The ballot on {proposal.name} comes first: `vote ann yes 2, bob no 1`.")
        play.state.proposal = None


def _proposal(play: Stern) -> Law:
    play.insist(play.state.proposal, "ballots", "No law has been proposed.")
    return play.state.proposal or Law("")


@verbs.add(
    "buy VOTES [for PRICE]",
    "buys votes for this phase, once a law is proposed",
    example="buy 2 votes",
    candidates=lambda state: (f"{it.name}: buy 1 vote" for it in state.players if state.proposal),
    votes=_Votes(),
    price=AMOUNTS,
)
def buy_votes(play: Stern, votes: int, price: Amounts | None = None) -> None:
    state, player = play.state, during(play, "politics")
    play.require(state.proposal, "council", "Votes are bought once a law is proposed.")
    each = UNITED_VOTE_PRICE if "political unity" in technologies(state, player) else VOTE_PRICE
    each = Bill().add("culture", "a vote", each, "council").adjusted(state, player, ["vote"]).due("culture")
    bill = Bill().add("culture", f"{plural(votes, 'vote')} at {each}", votes * each, "council")
    pay(play, player, f"Buying {plural(votes, 'vote')}", bill.replaced(price), "council")
    book(state, player, "votes", votes, "bought")
    play.report(player.name, plural(left(state, player, "votes").total, "vote"))


def _ballots(state: State) -> Iterator[str]:
    if state.proposal:
        player = active(state)
        yield from (f"vote {player.name} {side} {left(state, player, 'votes').total}" for side in ("yes", "no"))


@verbs.add(
    "vote HANDS",
    "reports every hand in the ballot",
    example="vote ann yes 2 gold 1, bob no 3, cy gold 3",
    candidates=_ballots,
    hands=HANDS,
)
def vote(play: Stern, hands: list[Hand]) -> None:
    state = play.state
    during(play, "politics")
    law, tally = _proposal(play), {"yes": 0, "no": 0, "": 0}
    if len({hand.player.name for hand in hands}) < len(hands):
        raise Invalid("Name each player once.")
    for hand in hands:
        cubes, has = hand.n + hand.gold, left(state, hand.player, "votes").total
        play.require(cubes <= has, "council", f"{hand.player.name} shows {plural(cubes, 'cube')}, and has {has}.")
        book(state, hand.player, "votes", -cubes, f"cast on {law.name}")
        tally[hand.side] += cubes if state.options.gold_votes == "count" else hand.n
    passed, state.proposal = tally["yes"] > tally["no"], None
    play.say(f"{law.name} {'passes' if passed else 'fails'}: {tally['yes']} yes, {tally['no']} no.")
    for hand in hands:
        if hand.n or state.options.gold_votes == "count":
            owe(play, hand.player, payout(hand.gold, hand.side, passed=passed))
    if passed:
        _enact(play, law)
    elif law.name == SOVEREIGN:
        play.instruct("Put 6 eyes on it. Each takes a law action to remove, and no other law is voted on this round.")


def _enact(play: Stern, law: Law) -> None:
    state = play.state
    state.laws.append(law)
    if law.name == SOVEREIGN and law.proposer:
        win(play, state.federation(state.player(law.proposer)), "The sovereign is elected")
    else:
        recall(play, law.name)
