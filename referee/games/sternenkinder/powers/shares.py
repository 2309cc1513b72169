"""Building a price of so many resources in all, which the player shares out among the accounts."""

from referee.games.sternenkinder.bookkeeping.prices import Bill
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.words import AMOUNTS, RESOURCE, side_at
from referee.language.signature import Parts
from referee.language.slots import ListOf, Number, Offer, Slot


def _affordable(state: State, player: Player, resource: str, most: int) -> int:
    """The largest share that the account covers, after the player's discounts and surcharges."""
    for share in range(most, 0, -1):
        bill = Bill().add(resource, "a share", share, "paying").adjusted(state, player, ["use"])
        if bill.due(resource) <= player.accounts[resource]:
            return share
    return 0


def _shares_of(total: int, state: State, player: Player) -> Offer:
    """Each share leaves no more than the other accounts can make up."""
    limits = {resource: _affordable(state, player, resource, total) for resource in RESOURCES}

    def rest(at: At) -> tuple[int, Amounts]:
        """What is still due, and the limits of the accounts that are not yet named."""
        named = AMOUNTS.amounts_so_far(at)
        return total - sum(named.values()), {resource: it for resource, it in limits.items() if resource not in named}

    def kinds(at: At, share: int) -> list[str]:
        due, left = rest(at)
        return [kind for kind, limit in left.items() if due - (sum(left.values()) - limit) <= share <= min(limit, due)]

    number = Number[State]().offering(lambda at: [str(share) for share in range(total, 0, -1) if kinds(at, share)])
    item = Parts("N KIND", n=number, kind=RESOURCE.offering(lambda at: kinds(at, at.given["n"])))
    return ListOf(item, counts=False, enough=lambda at: not rest(at)[0])


def shared_out(total: int) -> Slot[Amounts, State]:
    amounts: Slot[Amounts, State] = AMOUNTS
    return amounts.offering(lambda at: [_shares_of(total, at.state, side_at(at))])
