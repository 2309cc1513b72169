"""The verb `seal`. Its rules are loaded only when it is typed."""

from referee.engine.seats import Sender
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.model.offers import KNOWN_CARD, players_not_in
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.words import RESOURCE
from referee.language.slots import ListOf

verbs = Verbs(needs="turns")
BIDDER = PLAYER.offering(lambda at: players_not_in(at, [player.name for player in at.items]))


@verbs.add(
    "seal vote",
    "each player types a hand unseen, and the ballot is counted",
    sent_by=Sender.TABLE,
    candidates=lambda state: ["seal vote"] if state.proposal else [],
)
def vote(play: Stern) -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.vote(play)


@verbs.add(
    "seal bids [BIDDERS] for NAME [in RESOURCE]",
    "a black market auction in which each player, or each one named, types a bid unseen",
    example="seal bids for odd relic in research",
    bidders=ListOf(BIDDER, counts=False),
    name=KNOWN_CARD,
    resource=RESOURCE,
)
def auction(play: Stern, name: str, bidders: list[Player] | None = None, resource: str = "") -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.auction(play, name, bidders, resource)


@verbs.add(
    "seal bids BIDDERS",
    "takes secret bids and reveals them together; settles an arrest, or offers to settle an auction",
    "aside",
    sent_by=Sender.TABLE,
    example="seal bids ann, bob",
    bidders=ListOf(BIDDER, counts=False, enough=lambda at: len(at.items) > 1),
)
def bids(play: Stern, bidders: list[Player]) -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.bids(play, bidders)
