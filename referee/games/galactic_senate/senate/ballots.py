"""Sealed votes and bids. The sheet doesn't say how either is made, so the open forms remain."""

from collections.abc import Iterator

from referee.engine.sealing import Bid, Sealed, opened
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.galactic_senate.actions import require_means_still, require_phase
from referee.games.galactic_senate.economy import empire
from referee.games.galactic_senate.inputs.naming import PLAYER
from referee.games.galactic_senate.inputs.offers import NEW_LEADER
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.games.galactic_senate.senate import meetings
from referee.language.slots import Name

verbs = Verbs(needs="senate")
SIDES = ("for", "against", "abstain")
SIDE = Name("vote", SIDES, aliases={"yes": "for", "aye": "for", "no": "against", "nay": "against"})


def _votes(state: State) -> Iterator[str]:
    if state.phase == "senate":
        yield from ("seal vote", *(f"seal vote for {name}" for name in state.names))


@verbs.add(
    "seal vote [for PLAYER]",
    "everyone votes unseen, on a card or for a ruler",
    sent_by=Sender.TABLE,
    example="seal vote",
    candidates=_votes,
    player=PLAYER,
)
def seal_vote(play: Senate, player: Player | None = None) -> None:
    if player:
        share = meetings.open_election(play)
        meetings.count_election(play, player, _ballot(play, f"{player.name} as Galactic Ruler")[0], share)
    else:
        meetings.require_card(play)
        meetings.count_votes(play, *_ballot(play, "the motion"))


def _ballot(play: Senate, matter: str) -> tuple[list[Player], list[Player]]:
    """Those for, and those against."""
    state = play.state
    questions = [
        Sealed(
            it.name,
            f"For or against {matter}? You have {plural(count, 'vote')}.",
            "sealed",
            SIDE,
            form="A number",
            options=SIDES,
        )
        for it in state.playing
        if (count := meetings.votes(state, it).total)
    ]
    cast = opened(play, questions)
    sides = {side: [name for name, it in cast.items() if it == side] for side in SIDES}
    play.say(" ".join(f"{side.capitalize()}: {joined(names)}." for side, names in sides.items() if names))
    return list(map(state.player, sides["for"])), list(map(state.player, sides["against"]))


@verbs.add(
    "seal bids [for LEADER]",
    "everyone bids unseen, for a Senate card or a leader",
    sent_by=Sender.TABLE,
    example="seal bids for Zed",
    candidates=lambda state: ["seal bids"] if state.phase == "senate" else [],
    leader=NEW_LEADER,
)
def seal_bids(play: Senate, leader: str | None = None) -> None:
    state = play.state
    if leader is None:
        play.insist(state.phase != "empire", "leaders", "Name the leader: `seal bids for LEADER`.")
        meetings.require_bidding(play)
        if won := _auction(play, state.playing, "the next Senate card", "senate", "bid"):
            meetings.win_bid(play, *won)
        return
    require_phase(play, "Bidding for a leader", "empire")
    empire.require_on_offer(play, leader)
    bidders = [player for player in state.playing if player.ban < state.round]
    if won := _auction(play, bidders, leader, "leaders", f"hire {leader}"):
        empire.take_on(play, leader, *won)


def _auction(play: Senate, bidders: list[Player], lot: str, rule: str, open_form: str) -> tuple[Player, int] | None:
    """The sole highest bidder, with the bid."""

    def question(player: Player) -> Sealed[int | None]:
        def check(bid: int | None) -> None:
            play.require((bid or 0) <= max(0, player.cr), rule, f"{player.name} can bid at most {player.cr} CR.")

        text, form = f"Your bid for {lot}, out of {player.cr} CR?", "A number, or `none`"
        return Sealed(player.name, text, "sealed", Bid(), form=form, options=("none", "0"), samples=True, check=check)

    entries = opened(play, [question(player) for player in bidders])
    bids = {name: bid for name, bid in entries.items() if bid is not None}
    if not bids:
        play.say(f"Nobody bids for {lot}.")
        return None
    play.say(f"Bids: {', '.join(f'{name} {bid}' for name, bid in bids.items())}.")
    best = max(bids.values())
    first, *tied = (name for name, bid in bids.items() if bid == best)
    if tied:
        play.say(f"{joined([first, *tied])} tie, so nothing is sold yet: the sheet has no tie-break.")
        play.instruct(f"Seal new bids, or settle it at the table and type `NAME: {open_form} N`.")
        return None
    winner = play.state.player(first)
    require_means_still(play, winner, best)
    return winner, best
