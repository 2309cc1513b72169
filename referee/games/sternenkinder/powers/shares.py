"""Building a price of so many resources in all, which the player shares out among the accounts."""

from referee.games.sternenkinder.bookkeeping.prices import Bill
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts
from referee.games.sternenkinder.model.offers import adding_up_to
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.words import AMOUNTS, side_at
from referee.language.slots import Offer, Slot


def _affordable(state: State, player: Player, resource: str, most: int) -> int:
    """The largest share that the account covers, after the player's discounts and surcharges."""
    for share in range(most, 0, -1):
        bill = Bill().add(resource, "a share", share, "paying").adjusted(state, player, ["use"])
        if bill.due(resource) <= player.accounts[resource]:
            return share
    return 0


def _shares_of(total: int, state: State, player: Player) -> Offer:
    return adding_up_to(total, {resource: _affordable(state, player, resource, total) for resource in RESOURCES})


def shared_out(total: int) -> Slot[Amounts, State]:
    amounts: Slot[Amounts, State] = AMOUNTS
    return amounts.offering(lambda at: [_shares_of(total, at.state, side_at(at))])
