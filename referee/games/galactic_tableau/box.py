"""The cards of one game: the printed ones, and those that its table has defined."""

from functools import lru_cache

from referee.engine.defining import NONE
from referee.games.galactic_tableau.cards import CARDS, Box, Card, Definition, steps


def card_of(own: Definition, number: int = 0) -> Card:
    from referee.games.galactic_tableau.functions import read_function  # which needs the state, as the state needs this

    functions = tuple(read_function(text) for text in (own.function, own.function2) if text != NONE)
    lasting = dict(steps(own.lasting))
    return Card(
        number,
        own.name,
        tuple(own.types.split(", ")),
        own.price,
        own.cost,
        own.copies,
        own.vp,
        vp_per_type=lasting.get("vp-per-type", 0),
        goal=lasting.get("goal", 0),
        discount=lasting.get("discount", 0),
        premium=lasting.get("premium", 0),
        names=any(function.given == "named" for function in functions),
        functions=functions,
        own=True,
    )


@lru_cache(maxsize=32)
def box_with(defined: tuple[Definition, ...]) -> Box:
    """A corrected card keeps its number, and new ones follow the last."""
    box = dict(CARDS)
    for own in sorted(defined, key=lambda own: own.name):
        box[own.name] = card_of(own, box[own.name].number if own.name in box else len(box) + 1)
    return box
