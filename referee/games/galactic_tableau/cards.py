"""The cards, read from the rulebook's data."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from referee.language.names import slug
from referee.lookup.entries import read_data

GAME_ID = "galactic-tableau"
Prices = Literal["printed", "swapped"]


class Function(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `when`, its owner starts it with `use`. With one, it is offered, unless it `must` happen."""

    do: str
    pay: str = ""
    target: str = ""
    when: str = ""
    given: str = ""
    must: bool = False


def steps(text: str) -> list[tuple[str, int]]:
    """`slip, draw 2` as words with their amounts."""
    parts = (part.strip().partition(" ") for part in text.split(",") if part)
    return [(word, int(amount or 0)) for word, _, amount in parts]


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    """`goal`, `discount` and `premium` change the owner's goal, build costs and selling prices."""

    number: int
    name: str
    types: tuple[str, ...]
    price: int
    cost: int
    copies: int
    vp: int = 0
    vp_per_type: int = 0
    goal: int = 0
    discount: int = 0
    premium: int = 0
    names: bool = False
    aliases: tuple[str, ...] = ()
    functions: tuple[Function, ...] = ()

    def sells_for(self, prices: Prices) -> int:
        return self.price if prices == "printed" else self.cost

    def builds_for(self, prices: Prices) -> int:
        return self.cost if prices == "printed" else self.price

    @property
    def voluntary(self) -> Function | None:
        """The function that `use` means. No card has two."""
        return next((function for function in self.functions if not function.must), None)

    @property
    def stows(self) -> bool:
        return any(function.target == "cargo" for function in self.functions)

    @property
    def rule(self) -> str:
        return f"card-{slug(self.name)}"


CARDS = {card.name: card for card in read_data(GAME_ID, "cards", dict[str, list[Card]])["card"]}
BOX = sum(card.copies for card in CARDS.values())


def too_many(names: Iterable[str]) -> str:
    """A complaint, if the box lacks the copies for all of these."""
    for name, count in Counter(names).items():
        if count > CARDS[name].copies:
            return f"That makes {count} {name}, and the box has only {CARDS[name].copies}."
    return ""
