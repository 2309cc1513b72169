"""The Galactic Senate, Galactic Achievements, and winning."""

from collections.abc import Iterator

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate import sums
from referee.games.galactic_senate.actions import actor, by_anyone, gain, pay, require_phase
from referee.games.galactic_senate.gaps import RANK, worked_out
from referee.games.galactic_senate.naming import PLAYER, PLAYERS, SIGNED, Word, spelt
from referee.games.galactic_senate.state import Player, Senate, State
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Number
from referee.reply import Term

verbs = Verbs()
MOST_BIDS = 2


def votes(state: State, player: Player) -> Sum:
    return Sum([Term(colony.name, 1, "voting") for colony in state.colonies_of(player.name)])


def _cast(state: State, players: list[Player], side: str) -> Sum:
    return Sum([Term(f"{it.name}, {side}", votes(state, it).total, "voting") for it in players])


def _require_once_each(play: Senate, players: list[Player], rule: str) -> None:
    for player in players:
        play.insist(players.count(player) == 1, rule, f"{player.name} is named twice.")


def _motions(state: State) -> Iterator[str]:
    for name in state.names if state.phase == "senate" else ():
        yield f"vote for {name} against {', '.join(other.name for other in state.others(name))}"


@verbs.add("vote against NOES for AYES", "the same, the other way round", ayes=PLAYERS, noes=PLAYERS)
@verbs.add(
    "vote [for AYES] [against NOES]",
    "counts the votes on a Senate card",
    example="vote for Ann, Cy against Bob",
    candidates=_motions,
    ayes=PLAYERS,
    noes=PLAYERS,
)
def vote(play: Senate, ayes: list[Player] | None = None, noes: list[Player] | None = None) -> None:
    require_card(play)
    _require_once_each(play, (ayes or []) + (noes or []), "voting")
    count_votes(play, ayes or [], noes or [])
    if not ayes and not noes:
        play.warn("Nobody was named, so all have abstained. Otherwise `undo`, and `vote for NAMES against NAMES`.")


def require_card(play: Senate) -> None:
    require_phase(play, "Voting", "senate")
    meeting = play.state.this_round
    text = "The next card needs a `bid` first." if meeting.bids < MOST_BIDS else "All three cards have had their vote."
    play.require(meeting.votes <= meeting.bids, "senate", text)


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
    candidates=lambda state: by_anyone(state, lambda _: ["bid 1"] * (state.phase == "senate")),
    n=Number(),
)
def bid(play: Senate, n: int) -> None:
    require_bidding(play)
    win_bid(play, actor(play), n)


def require_bidding(play: Senate) -> None:
    require_phase(play, "Bidding for a card", "senate")
    meeting = play.state.this_round
    play.require(meeting.votes, "senate", "The first card is voted on before any bid.")
    play.require(meeting.bids < MOST_BIDS, "senate", f"A meeting has at most {MOST_BIDS} bids.")


def win_bid(play: Senate, player: Player, bid: int) -> None:
    pay(play, player, "cr", bid, "wins the bid", "senate")
    play.state.this_round.bids += 1


@verbs.add(
    "elect PLAYER by VOTERS",
    "the vote for a Galactic Ruler",
    example="elect Ann by Ann, Cy",
    candidates=lambda state: (f"elect {name} by {name}" for name in state.names if state.phase == "senate"),
    player=PLAYER,
    voters=PLAYERS,
)
def elect(play: Senate, player: Player, voters: list[Player]) -> None:
    _require_once_each(play, voters, "voting")
    count_election(play, player, voters, open_election(play))


def open_election(play: Senate) -> str:
    """Returns the share of the votes that elects."""
    require_phase(play, "An election", "senate")
    state = play.state
    text = f"A ruler is elected in rounds 3, 6 and so on, and in the last. This is round {state.round}."
    play.require(sums.election_due(state.round, state.last_round), "ruler", text)
    play.require(not state.this_round.election, "ruler", "This round has had its election.")
    return worked_out(play, lambda figures: figures.text("ruler", "share"))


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
        state.phase, state.winners, state.action, state.battle = "over", [player.name], None, None


_TOTAL = Phrase("PLAYER N", lambda player, n: (player, n), player=PLAYER, n=SIGNED)


class _Totals(ListOf[tuple[Player, int]]):
    def read(self, text: str, state: State) -> list[tuple[Player, int]]:
        if text.lstrip("-−")[:1].isdigit():  # the first player has been read as the category
            raise Misfit("Name the category first, in a word of your own, and then each player with a total.")
        return super().read(text, state)


def _scorings(state: State) -> list[str]:
    totals = ", ".join(f"{name} 0" for name in state.names)
    return [f"score category{len(state.this_round.scored) + 1} {totals}"] * (state.phase == "achievements")


@verbs.add(
    "score CATEGORY TOTALS",
    "ranks the players in a category, and awards GA",
    example="score fleet Ann 7, Bob 4",
    candidates=_scorings,
    category=Word("category"),
    totals=_Totals(_TOTAL, counts=False),
)
def score(play: Senate, category: str, totals: list[tuple[Player, int]]) -> None:
    require_phase(play, "Scoring", "achievements")
    is_scored = spelt(category, play.state.this_round.scored)
    play.require(not is_scored, "ranks", f"The category {category} has been scored this round.")
    _require_once_each(play, [player for player, _ in totals], "ranks")
    ranks = sums.ranks([total for _, total in totals])
    awards = worked_out(play, lambda figures: {rank: figures(RANK, str(rank)) for rank in sorted(ranks)})
    play.state.this_round.scored.append(category)
    for (player, _), rank in zip(totals, ranks, strict=True):
        gain(play, player, "ga", awards[rank], f"rank {rank} in {category}", "ranks")


@verbs.add("lastround", "the End Game card: this round is the last", example="lastround")
def last_round(play: Senate) -> None:
    play.state.last_round = True
    play.say(f"Round {play.state.round} is the last: it has an election, and then most GA wins.")


def is_decided(state: State) -> bool:
    goal = state.options.goal
    return state.last_round or (goal is not None and any(player.ga >= goal for player in state.players))


def leaders_in_ga(state: State) -> list[str]:
    most = max(player.ga for player in state.players)
    return [player.name for player in state.players if player.ga == most]
