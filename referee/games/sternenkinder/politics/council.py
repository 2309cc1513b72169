"""The High Council: proposing laws, buying votes and the ballot."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from referee.engine.seats import Sender
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import allowance, book, left, spend_action, swayed_votes
from referee.games.sternenkinder.bookkeeping.endings import win
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.bookkeeping.wars import owe
from referee.games.sternenkinder.data.tables import CHALLENGE, CRISIS_LAWS, SOVEREIGN, Amounts
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire, recall
from referee.games.sternenkinder.effects.sources import defined, holds, technologies
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.model.offers import At, named_or_new, players_not_in
from referee.games.sternenkinder.model.records import Law
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, during, on_turn, require_solvent
from referee.games.sternenkinder.model.words import LAW, PRICE, note_new_name
from referee.games.sternenkinder.politics.law_cards import play_from_hand
from referee.language.signature import Parts, Phrase
from referee.language.slots import ListOf, Misfit, Name, Number, Offer, Slot

verbs = Verbs(needs="council")
VOTE_PRICE, UNITED_VOTE_PRICE = 5, 3
GOLD_PER_RESOURCE = 2
SOVEREIGN_EYES = 6
MARKET, TOLERATED_STEPS = "stock market manipulation", 6
BALLOT, COUNTED, JOINT = "a ballot", "a counted ballot", "a joint announcement"  # in `this_round`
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


def _known_laws(at: At) -> list[str]:
    """Those that the rulebook names, and those in force, which may be Repeatable."""
    state = at.state
    of_crises = [CRISIS_LAWS[crisis] for crisis in state.crisis if crisis in CRISIS_LAWS]
    sanctions = [f"sanctions {it.name.lower()}" for it in state.players if holds(state, it, MARKET)]
    return [*of_crises, *sanctions, *(law.name for law in state.laws), *state.cards.failed_laws, *LAW.printed()]


@verbs.add(
    "propose NAME",
    "puts a law to the High Council",
    example="propose open skies",
    name=named_or_new(LAW, _known_laws),
)
def propose(play: Stern, name: str) -> None:
    state = play.state
    joins = bool(state.proposal) and COUNTED not in state.this_round
    player = during(play, "politics") if joins else on_turn(play, "politics")
    hidden = joined(it.name for it in state.players if not state.discovered(it))
    play.require(council_meets(state), "council", f"The council can't meet: nobody has discovered {hidden}.")
    if joins:
        _require_in_time(play, player, name)
    else:
        require_no_ballot(play)
        _require_still_open(play, name)
    play.require(name != SOVEREIGN or len(state.players) > 2, "sovereign", "With two players there is no sovereign.")
    require_may_pass(play, name)
    eyes = state.eyes.get(name, 0) if name == SOVEREIGN else 0
    play.require(not eyes, "sovereign", f"It has {plural(eyes, 'eye')}: `use {SOVEREIGN}` removes one.")
    text = "The sovereign's ballot is the round's only one."
    play.require(SOVEREIGN not in state.this_round, "sovereign", text)
    state.this_round += [BALLOT, SOVEREIGN] if name == SOVEREIGN else [BALLOT]
    spend_action(play, player, "law", name)
    if not is_always(state, name) and all(it.name != name for it in state.laws):
        play_from_hand(play, player, name)
    if joins:
        _announce(play, Law(name, player.name))
        return
    _open_ballot(play, Law(name, player.name))
    if COUNTED not in state.this_round and name != SOVEREIGN:
        play.say("Whoever else has a law this round announces it before the vote: `PLAYER: propose NAME`.")


def _waiting(state: State) -> list[Law]:
    return [*filter(None, [state.proposal]), *state.cards.announced]


def _require_in_time(play: Stern, player: Player, name: str) -> None:
    """For a law that is announced together with the round's first."""
    state, names = play.state, [it.name for it in _waiting(play.state)]
    play.require(
        player.name not in state.turn.passed or player.name in state.pace.excused,
        "passing",
        f"{player.name} has passed for this phase.",
    )
    require_solvent(play, player)
    play.insist(name not in names, "law-order", f"{name} has been announced already.")
    other = next((it for it in names if is_always(state, it)), "")
    text = f"A round has one Always law, and that is {other}."
    play.require(not (other and is_always(state, name)) or name == SOVEREIGN, "law-always", text)


def _require_still_open(play: Stern, name: str) -> None:
    """Where the table hasn't typed its announcements, it may have made them aloud."""
    state = play.state
    text = f"{name} is an Always law, which must be the round's first ballot."
    play.require(not is_always(state, name) or BALLOT not in state.this_round, "law-always", text)
    play.require(
        JOINT not in state.this_round, "law-order", "This round's laws were announced together, and none follows."
    )
    if COUNTED in state.this_round and SOVEREIGN not in state.this_round:
        play.warn("This stands only if it was announced together with the round's first law.")


def _announce(play: Stern, law: Law) -> None:
    """An Always law goes first, and the rest in player order. The sovereign's ballot displaces them all."""
    state, order = play.state, [it.name for it in play.state.in_turn_order]
    laws = sorted(
        [*_waiting(state), law], key=lambda it: (not is_always(state, it.name), order.index(it.proposer or state.first))
    )
    state.this_round.append(JOINT)
    if law.name == SOVEREIGN:
        for displaced in (it for it in laws if it is not law):
            play.instruct(f"{displaced.name} gets no ballot this round.")
            if displaced.proposer and not is_always(state, displaced.name):
                state.player(displaced.proposer).law_cards += 1
        laws = [law]
    play.say(f"{law.proposer} announces {law.name}. The ballots, in order: {joined(it.name for it in laws)}.")
    state.proposal, *state.cards.announced = laws


def _open_ballot(play: Stern, law: Law) -> None:
    state = play.state
    state.proposal = law
    votes = ", ".join(f"{it.name} {left(state, it, 'votes').total}" for it in state.in_turn_order)
    play.say(f"{law.proposer} proposes {law.name}. Votes: {votes}; `buy 1 vote` adds one.")
    play.instruct("Take cubes in hand and show them together.")


def require_no_ballot(play: Stern) -> None:
    if proposal := play.state.proposal:
        play.require(False, "law-order", f"The ballot on {proposal.name} comes first: `vote ann yes 2, bob no 1`.")
        play.state.proposal, play.state.cards.announced = None, []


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
        _open_ballot(play, state.cards.announced.pop(0))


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


def is_always(state: State, name: str) -> bool:
    return name == SOVEREIGN or bool(defined(state, name, "always"))


def require_may_pass(play: Stern, name: str) -> None:
    state = play.state
    play.require(not state.anarchy, "anarchy", "Under Anarchy no law is proposed.")
    barred = any(law.name == name for law in state.laws) and not defined(state, name, "repeatable")
    play.require(not barred, "law-repeatable", f"{name} is in force. Only a Repeatable law is proposed again.")
    note_new_name(play, name)


def enact(play: Stern, law: Law) -> None:
    state, name = play.state, law.name
    again = any(it.name == name for it in state.laws)
    if name in state.cards.failed_laws:
        state.cards.failed_laws.remove(name)
    if defined(state, name, "repeatable"):
        state.eyes[name] = max(state.eyes.get(name, 0), again) + 1
        play.instruct(f"Turn the die on {name} to {state.eyes[name]}.")
    if name == SOVEREIGN and "omega" in state.crisis:
        play.say("In the Omega crisis, the sovereign wins nothing.")
        return
    if not again:
        state.laws.append(law)
    if name == SOVEREIGN and law.proposer:
        win(play, state.federation(state.player(law.proposer)), "The sovereign is elected")
    elif name == CHALLENGE:
        consequences(play).heaven_challenged(play)
    else:
        recall(play, name, *state.in_turn_order)
