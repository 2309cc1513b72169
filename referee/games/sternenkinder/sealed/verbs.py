"""The verb `seal`. Its rules are loaded only when it is typed."""

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.words import CARD, RESOURCE
from referee.language.slots import ListOf

verbs = Verbs(needs="turns")
BIDDERS = ListOf(PLAYER, counts=False)


@verbs.add(
    "seal vote",
    "each player types a hand unseen, and the ballot is counted",
    candidates=lambda state: ["seal vote"] if state.proposal else [],
)
def vote(play: Stern) -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.vote(play)


@verbs.add(
    "seal bids [BIDDERS] for NAME [in RESOURCE]",
    "a black market auction in which each player, or each one named, types a bid unseen",
    example="seal bids for odd relic in research",
    bidders=BIDDERS,
    name=CARD,
    resource=RESOURCE,
)
def auction(play: Stern, name: str, bidders: list[Player] | None = None, resource: str = "") -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.auction(play, name, bidders, resource)


@verbs.add(
    "seal bids BIDDERS",
    "takes secret bids, such as an arrest's, reveals them together, and offers to settle an auction",
    "aside",
    example="seal bids ann, bob",
    bidders=BIDDERS,
)
def bids(play: Stern, bidders: list[Player]) -> None:
    from referee.games.sternenkinder.sealed import entries

    entries.bids(play, bidders)
