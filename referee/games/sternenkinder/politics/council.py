"""The High Council: proposing laws, and putting them in force. `ballots` counts the votes."""

from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.allowances import left, spend_action
from referee.games.sternenkinder.bookkeeping.endings import win
from referee.games.sternenkinder.data.tables import CHALLENGE, CRISIS_LAWS, SOVEREIGN
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.events import recall
from referee.games.sternenkinder.effects.sources import defined, holds
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.model.offers import At, named_or_new
from referee.games.sternenkinder.model.records import Law
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import during, on_turn, require_solvent
from referee.games.sternenkinder.model.words import LAW, note_new_name
from referee.games.sternenkinder.politics.law_cards import play_from_hand

verbs = Verbs(needs="council")
MARKET = "stock market manipulation"
BALLOT, COUNTED, JOINT = "a ballot", "a counted ballot", "a joint announcement"  # in `this_round`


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
    open_ballot(play, Law(name, player.name))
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


def open_ballot(play: Stern, law: Law) -> None:
    state = play.state
    state.proposal = law
    votes = ", ".join(f"{it.name} {left(state, it, 'votes').total}" for it in state.in_turn_order)
    play.say(f"{law.proposer} proposes {law.name}. Votes: {votes}; `buy 1 vote` adds one.")
    play.instruct("Take cubes in hand and show them together.")


def require_no_ballot(play: Stern) -> None:
    if proposal := play.state.proposal:
        play.require(False, "law-order", f"The ballot on {proposal.name} comes first: `vote ann yes 2, bob no 1`.")
        play.state.proposal, play.state.cards.announced = None, []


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
