"""The usual ways to narrow a slot's options: to a side's own pieces, units and planets."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from referee.engine.state import PLAYER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import TECHNOLOGIES, Amounts, printed_card
from referee.games.sternenkinder.model.book import tree
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import NEUTRAL, System
from referee.games.sternenkinder.model.words import AMOUNTS, CARD, PIECE, PRICE, RESOURCE, SIDE, UNIT, OpenName, side_at
from referee.language.cursor import Cursor
from referee.language.signature import Parts
from referee.language.slots import ListOf, Number, Offer, Slot

T = TypeVar("T")
At = Cursor[State]


def among(slot: Slot[T, State], options: Callable[[At], Iterable[Offer]]) -> Slot[T, State]:
    """Also for a slot that can be read without a game."""
    return slot.offering(options)


def hex_among(labels: Callable[[At], Iterable[str]]) -> Slot[str, State]:
    return among(HEX, labels)


def unit_among(names: Callable[[At], Iterable[str]]) -> Slot[str, State]:
    return among(UNIT, names)


def up_to(*bounds: int, least: int = 1) -> list[Offer]:
    """The numbers as far as each bound, so that each bound is tried."""
    return [Number(least, most) for most in sorted(set(bounds)) if most >= least]


def adding_up_to(total: int, limits: Amounts) -> Offer:
    """Amounts within each account's limit. Each share leaves no more than the other accounts can make up."""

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


def price_covering(resource: str) -> Slot[Amounts, State]:
    """For a verb that takes N off its price, where N of that resource is the least that will do."""
    return among(PRICE, lambda at: [f"{at.given['n']} {resource}" if at.given.get("n") else "0", AMOUNTS.listed()])


def own_piece(letters: str = "rcf") -> Slot[str, State]:
    return PIECE.offering(lambda at: side_at(at).named(letters))


def hex_where(holds: Callable[[System], object]) -> Slot[str, State]:
    """Among the hexes that are face up or have something on them."""
    return hex_among(lambda at: [label for label, system in at.state.charted() if holds(system)])


def own_planets(at: At) -> list[str]:
    return list(at.state.planets(side_at(at)))


def not_yet_listed(at: At, held: Iterable[str]) -> list[str]:
    """What is left of those for the next item of a list."""
    return list(Counter(held) - Counter(at.items))


def players_not_in(at: At, named: Iterable[str]) -> list[str]:
    """For a list that names each once. Whoever speaks comes first."""
    left = Counter(at.state.names) - Counter(named)
    return sorted(left, key=lambda name: name != at.player)


def only_defined(state: State) -> list[str]:
    """The table's definitions that nothing yet shows to be a technology, a counselor, a law or a card."""
    shown = {*TECHNOLOGIES, *(law.name for law in state.laws), *(line.partition(" ")[2] for line in state.prices)}
    shown |= {*tree(state)}
    for player in state.players:
        shown |= {*player.techs, *player.cards, *(counselor.name for counselor in player.counselors)}
    return [name for name in state.definitions if name not in shown and not printed_card(name)]


def named_or_new(slot: OpenName, known: Callable[[At], Iterable[str]]) -> Slot[str, State]:
    """Offers the names that are `known` to be of its kind, those that may be, and a new one."""
    return slot.offering(lambda at: [*known(at), *only_defined(at.state), slot.new(at.state)])


KNOWN_CARD = named_or_new(
    CARD, lambda at: [*at.state.cards.market, *(card for it in at.state.players for card in it.cards)]
)
OTHER_SIDE = SIDE.offering(lambda at: [name for name in (*at.state.names, NEUTRAL) if name != at.player])
OTHER_PLAYER = PLAYER.offering(lambda at: [name for name in at.state.names if name != at.player])
OWN_PLANET = hex_among(own_planets)
OWN_UNITS = ListOf(unit_among(lambda at: not_yet_listed(at, side_at(at).units)))
