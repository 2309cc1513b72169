"""The chance that a research turns up a card, or a card of a type."""

from collections import Counter
from collections.abc import Mapping
from math import comb

from referee.blocks import Block, Line
from referee.english import percent
from referee.games.galactic_tableau.actions import RESEARCHED
from referee.games.galactic_tableau.state import State


def hopes(state: State) -> list[str]:
    return [*state.box, *dict.fromkeys(kind for card in state.box.values() for kind in card.types)]


def chance_of(state: State, _: str, hoped: Mapping[str, int | None]) -> list[Block]:
    """The referee sees only the tableaus, so every other card counts as equally likely."""
    unseen = Counter({name: card.copies for name, card in state.box.items()}) - Counter(state.in_tableaus)
    if len(hoped) != 1 or unseen.total() < RESEARCHED:
        return []
    [(wanted, count)] = hoped.items()
    least, total = count or 1, unseen.total()
    fitting = sum(copies for name, copies in unseen.items() if wanted in (name, *state.box[name].types))
    ways = sum(comb(fitting, n) * comb(total - fitting, RESEARCHED - n) for n in range(least, RESEARCHED + 1))
    chance = percent(ways / comb(total, RESEARCHED))
    return [
        Line(f"{chance} for {least} or more {wanted} among the {RESEARCHED} cards of a research.", "heading"),
        Line(
            f"That is with {fitting} of the {total} cards outside the tableaus. Hands and discards are unknown.",
            "quiet",
        ),
    ]
