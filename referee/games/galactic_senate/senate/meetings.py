"""A meeting of the Galactic Senate: votes, bids for its cards, and the election of a ruler."""

from collections.abc import Iterator

from referee.engine.seats import Sender
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate.actions import actor, by_anyone, pay, require_phase
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.naming import PLAYER
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.slots import ListOf, Number
from referee.reply import Term

verbs = Verbs(needs="senate")
MOST_BIDS = 2


def votes(state: State, player: Player) -> Sum:
    colonies = [] if player.name in state.conceded else state.colonies_of(player.name)
    return Sum([Term(colony.name, 1, "voting") for colony in colonies])


def _cast(state: State, players: list[Player], side: str) -> Sum:
    return Sum([Term(f"{it.name}, {side}", votes(state, it).total, "voting") for it in players])


def require_once_each(play: Senate, players: list[Player], rule: str) -> None:
    for player in players:
        play.insist(players.count(player) == 1, rule, f"{player.name} is named twice.")


def _yet_to_vote(at: At) -> list[str]:
    named = [*at.items, *at.given.get("ayes", ()), *at.given.get("noes", ())]
    return names_of(player for player in at.state.players if player not in named)


VOTERS = ListOf(PLAYER.offering(_yet_to_vote), counts=False)


def _motions(state: State) -> Iterator[str]:
    for name in state.names if state.phase == "senate" else ():
        yield f"vote for {name} against {', '.join(other.name for other in state.others(name))}"


@verbs.add("vote against NOES for AYES", "the same, the other way round", sent_by=Sender.HOST, ayes=VOTERS, noes=VOTERS)
@verbs.add(
    "vote [for AYES] [against NOES]",
    "counts the votes on a Senate card",
    sent_by=Sender.HOST,
    example="vote for Ann, Cy against Bob",
    candidates=_motions,
    ayes=VOTERS,
    noes=VOTERS,
)
def vote(play: Senate, ayes: list[Player] | None = None, noes: list[Player] | None = None) -> None:
    require_card(play)
    require_once_each(play, (ayes or []) + (noes or []), "voting")
    count_votes(play, ayes or [], noes or [])
    if not ayes and not noes:
        play.warn("Nobody was named, so all have abstained. Otherwise `undo`, and `vote for NAMES against NAMES`.")


def require_card(play: Senate) -> None:
    require_phase(play, "Voting", "senate")
    meeting = play.state.this_round
    _require_no_election_yet(play)
    text = "The next card needs a `bid` first." if meeting.bids < MOST_BIDS else "All three cards have had their vote."
    play.require(meeting.votes <= meeting.bids, "senate", text)


def _require_no_election_yet(play: Senate) -> None:
    play.require(not play.state.this_round.election, "senate", "The election comes last, and it has been held.")


def count_votes(play: Senate, ayes: list[Player], noes: list[Player]) -> None:
    state, meeting = play.state, play.state.this_round
    pro, contra = _cast(state, ayes, "for"), _cast(state, noes, "against")
    meeting.votes += 1
    meeting.motion = "passed" if sums.motion(pro.total, contra.total) else "failed"
    play.working += pro.terms + sums.negated(contra.terms)
    play.say(f"{pro.total} for, {contra.total} against: the motion has {meeting.motion}.")
    if meeting.motion == "passed":
        play.instruct("Resolve the card, and report its effects with `gain`, `lose`, `add` or `set`.")


@verbs.add(
    "bid N",
    "the winning bid for the second or third Senate card",
    example="bid 3",
    candidates=lambda state: by_anyone(state, lambda _: ["bid 1"]) if state.phase == "senate" else [],
    n=Number(),
)
def bid(play: Senate, n: int) -> None:
    require_bidding(play)
    win_bid(play, actor(play), n)


def require_bidding(play: Senate) -> None:
    require_phase(play, "Bidding for a card", "senate")
    meeting = play.state.this_round
    _require_no_election_yet(play)
    play.require(meeting.votes, "senate", "The first card is voted on before any bid.")
    play.require(meeting.bids < MOST_BIDS, "senate", f"A meeting has at most {MOST_BIDS} bids.")


def win_bid(play: Senate, player: Player, bid: int) -> None:
    pay(play, player, "cr", bid, "wins the bid", "senate")
    meeting = play.state.this_round
    meeting.bids += 1
    meeting.votes = max(meeting.votes, meeting.bids)  # the card before has had its chance


@verbs.add(
    "elect PLAYER by VOTERS",
    "the vote for a Galactic Ruler",
    sent_by=Sender.HOST,
    example="elect Ann by Ann, Cy",
    candidates=lambda state: (f"elect {name} by {name}" for name in state.names if state.phase == "senate"),
    player=PLAYER,
    voters=VOTERS,
)
def elect(play: Senate, player: Player, voters: list[Player]) -> None:
    require_phase(play, "An election", "senate")
    require_once_each(play, voters, "voting")
    count_election(play, player, voters, open_election(play))


def open_election(play: Senate) -> str:
    """Returns the share of the votes that elects."""
    require_phase(play, "An election", "senate")
    state = play.state
    text = f"A ruler is elected in rounds 3, 6 and so on, and in the last. This is round {state.round}."
    play.require(sums.election_due(state.round, state.last_round), "ruler", text)
    play.require(not state.this_round.election, "ruler", "This round has had its election.")
    return worked_out(play, lambda gaps: gaps.text("ruler", "share"))


def count_election(play: Senate, player: Player, voters: list[Player], share: str) -> None:
    state = play.state
    cast, needed = _cast(state, voters, "for"), sums.votes_needed(_cast(state, state.players, "").total, share)
    state.this_round.election = True
    play.working += [*cast.terms, *sums.negated([needed])]
    play.say(f"{player.name} has {plural(cast.total, 'vote')} and needs {needed.amount} ({needed.label}).")
    if cast.total < max(1, needed.amount):
        play.say("Nobody is elected.")
        return
    state.ruler = player.name
    play.say(f"{player.name} is the Galactic Ruler.")
    if state.options.ruler == "wins":
        state.jump_to("over")
        state.winners = [player.name]
