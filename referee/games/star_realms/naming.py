"""How cards are named in a line."""

from collections import Counter
from collections.abc import Iterable

from referee.games.star_realms.cards import CARDS, Box
from referee.games.star_realms.state import State
from referee.language.slots import ListOf, Name


def _names(state: State | None) -> Box:
    """Away from a table, a sum knows the printed cards."""
    return state.box if state else CARDS


DEFINE_HINT = "`define NAME` adds a card that the referee lacks, field by field."
CARD = Name[State]("card", _names, hint=DEFINE_HINT)
PILE = ListOf(CARD, may_be_empty=True)


def besides(cards: Iterable[str], named: Iterable[str]) -> list[str]:
    """The kinds of card of which a copy is left once those are named."""
    return list(Counter(cards) - Counter(named))
