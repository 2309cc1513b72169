"""Buying votes, and counting the ballot on a proposed law."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from referee.engine.seats import Sender
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import allowance, book, left, swayed_votes
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.bookkeeping.wars import owe
from referee.games.sternenkinder.data.tables import SOVEREIGN, Amounts
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.sources import holds, technologies
from referee.games.sternenkinder.model.offers import At, players_not_in
from referee.games.sternenkinder.model.records import Law
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, during
from referee.games.sternenkinder.model.words import PRICE
from referee.games.sternenkinder.politics.council import COUNTED, MARKET, enact, is_always, open_ballot
from referee.language.signature import Parts, Phrase
from referee.language.slots import ListOf, Misfit, Name, Number, Offer, Slot

verbs = Verbs(needs="council")
VOTE_PRICE, UNITED_VOTE_PRICE = 5, 3
GOLD_PER_RESOURCE = 2
SOVEREIGN_EYES = 6
TOLERATED_STEPS = 6  # of a manipulated stock market
SIDE = Name("side", ("yes", "no"))
SIDE.most_words = 1


class Hand(Struct, frozen=True):
    """The cubes that one player shows."""

    player: Player
    side: str = ""
    n: int = 0
    gold: int = 0


_VOTER = PLAYER.offering(lambda at: players_not_in(at, [hand.player.name for hand in at.items]))
HANDS = ListOf(
    Phrase("PLAYER [SIDE N] [gold GOLD]", Hand, player=_VOTER, side=SIDE, n=Number(), gold=Number()),
    counts=False,
    may_be_empty=True,
)


class _Votes(Slot[int, State]):
    """`2 votes`."""

    def read(self, text: str, state: State) -> int:
        if not (found := re.fullmatch(r"(?:(\d+) )?votes?", text.lower())):
            raise Misfit("")
        return Number(1).read(found[1] or "1", state)

    def options(self, at: At) -> Iterable[Offer]:
        return [Parts("N vote", n=Number(1, 1)), Parts("N votes", n=Number(2))]


def payout(gold: int, side: str, *, passed: bool) -> int:
    return gold // GOLD_PER_RESOURCE if side == ("yes" if passed else "no") else 0


def _proposal(play: Stern) -> Law:
    play.insist(play.state.proposal, "ballots", "No law has been proposed.")
    return play.state.proposal or Law("")


@verbs.add(
    "buy VOTES [for PRICE]",
    "buys votes for this phase, once a law is proposed",
    example="buy 2 votes",
    candidates=lambda state: (f"{it.name}: buy 1 vote" for it in state.players if state.proposal),
    votes=_Votes(),
    price=PRICE,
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
    sent_by=Sender.HOST,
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
    cast = {hand.player.name: hand.n + hand.gold for hand in hands}
    for hand in hands:
        cubes, has = cast[hand.player.name], left(state, hand.player, "votes").total
        play.require(cubes <= has, "council", f"{hand.player.name} shows {plural(cubes, 'cube')}, and has {has}.")
        tally[hand.side] += cubes if state.options.gold_votes == "count" else hand.n
    _close_ballot(state, law, cast)
    tally["yes"] += _outrage(play, law)
    passed = tally["yes"] > tally["no"]
    play.say(f"{law.name} {'passes' if passed else 'fails'}: {tally['yes']} yes, {tally['no']} no.")
    for hand in hands:
        if hand.n or state.options.gold_votes == "count":
            owe(play, hand.player, payout(hand.gold, hand.side, passed=passed))
    if passed:
        enact(play, law)
        if law.proposer:
            fire(play, state.player(law.proposer), "law", Occasion(counted=sum(hand.gold for hand in hands)))
    elif law.name == SOVEREIGN:
        state.eyes[SOVEREIGN] = SOVEREIGN_EYES
        play.instruct(f"Put {SOVEREIGN_EYES} eyes on it. Each `use {SOVEREIGN}` removes one, for a law action.")
    elif not is_always(state, law.name) and all(it.name != law.name for it in state.laws):
        state.cards.failed_laws.append(law.name)
    state.this_round.append(COUNTED)
    if state.cards.announced and not state.winners:
        open_ballot(play, state.cards.announced.pop(0))


def _outrage(play: Stern, law: Law) -> int:
    """The yes votes that a manipulated stock market adds to a law `sanctions PLAYER`."""
    for player in play.state.players:
        steps = abs(player.eyes.get(MARKET, 0)) - TOLERATED_STEPS
        if law.name == f"sanctions {player.name.lower()}" and steps > 0 and holds(play.state, player, MARKET):
            play.report(f"{player.name} ({MARKET})", f"{steps} more yes")
            return steps
    return 0


def _close_ballot(state: State, law: Law, cast: dict[str, int]) -> None:
    """Votes that hold for this ballot only are cast first. A swayed one is gone for the player that it came from."""
    during_it = {player.name: allowance(state, player, "votes").total for player in state.players}
    swayed, state.proposal = swayed_votes(state), None
    spent = {
        it.name: max(0, cast.get(it.name, 0) - during_it[it.name] + allowance(state, it, "votes").total)
        for it in state.players
    }
    for player, target, count in swayed:
        used = min(count, spent[player.name])
        spent[player.name] -= used
        book(state, target, "votes", -used, f"cast by {player.name} on {law.name}", "ia-influence")
    for player in state.players:
        book(state, player, "votes", -spent[player.name], f"cast on {law.name}")
