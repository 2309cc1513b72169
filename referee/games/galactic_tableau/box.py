"""The cards of one game: the printed ones, and those that its table has defined."""

from collections.abc import Callable
from functools import lru_cache

from referee.engine.defining import NONE
from referee.games.galactic_tableau.cards import CARDS, MOST, Box, Card, Definition, Function
from referee.language.effects import Effect, Vocabulary
from referee.language.slots import Number

# What a card does for as long as it is in a tableau. Each word stands for one of a Card's figures.
LASTING = Vocabulary[Callable[[Card], int]]("effect", {"n": Number(1, MOST)})
LASTING.declare(
    "vp-per-type N", "Worth {n} VPs for each {type} card of yours, itself included.", lambda card: card.vp_per_type
)
LASTING.declare("goal N", "Your tableau needs {n} more cards to trigger the end.", lambda card: card.goal)
LASTING.declare(
    "discount N",
    "To build, you must reveal your hand and build its dearest card, for {n}$ less.",
    lambda card: card.discount,
)
LASTING.declare("premium N", "Each card that you sell fetches +{n}$.", lambda card: card.premium)


def lasting_effects(card: Card) -> list[Effect[Callable[[Card], int]]]:
    return [Effect(word, {"n": word.does(card)}) for word in LASTING.values() if word.does(card)]


def card_of(own: Definition, number: int = 0) -> Card:
    functions = tuple(Function.outlined(text) for text in (own.function, own.function2) if text != NONE)
    lasting = {} if own.lasting == NONE else {it.name: it.amount for it in LASTING.read_list(own.lasting)}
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
