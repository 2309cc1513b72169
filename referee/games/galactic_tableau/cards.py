"""The cards, read from the rulebook's data."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from referee.components import read_data
from referee.engine.defining import NONE, RULE
from referee.errors import Invalid
from referee.language.names import slug

GAME_ID = "galactic-tableau"
Prices = Literal["printed", "swapped"]
MOST = 99
_OUTLINE = re.compile(
    r"(?:when (?P<when>[^,]+), ?)?(?:if (?P<given>[^,]+), ?)?(?P<must>must,? )?(?:(?P<pay>.+?),? to )?(?P<do>.+)"
)


class Function(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `when`, its owner starts it with `use`. With one, it is offered, unless it `must` happen.

    `pay` and `do` are lists in the words of `effects.py`, and `when` and `given` are in those of `triggers.py`.
    """

    do: str
    pay: str = ""
    when: str = ""
    given: str = ""
    must: bool = False

    @classmethod
    def outlined(cls, text: str) -> "Function":
        """The parts of a function as `define` takes it, with their words not yet read."""
        found = _OUTLINE.fullmatch(text)
        if not found or re.search(r"\b(when|if|must)\b", f"{found['pay']} {found['do']}"):
            raise Invalid("A function reads `[when EVENT,] [if CONDITION,] [must,] [COSTS to] EFFECTS`.")
        parts = found.groupdict("")
        return cls(parts["do"], parts["pay"], parts["when"], parts["given"], bool(parts["must"]))

    def __str__(self) -> str:
        parts = [
            f"when {self.when}" if self.when else "",
            f"if {self.given}" if self.given else "",
            "must" if self.must else "",
            f"{self.pay} to {self.do}" if self.pay else self.do,
        ]
        return ", ".join(filter(None, parts))


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    """`goal`, `discount` and `premium` change the owner's goal, build costs and selling prices. The table's `own`
    cards have their figures from the real card, so those are never swapped."""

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
    own: bool = False

    def sells_for(self, prices: Prices) -> int:
        return self.price if prices == "printed" or self.own else self.cost

    def builds_for(self, prices: Prices) -> int:
        return self.cost if prices == "printed" or self.own else self.price

    @property
    def voluntary(self) -> Function | None:
        """The function that `use` means. No card has two."""
        return next((function for function in self.functions if not function.must), None)

    @property
    def stows(self) -> bool:
        return any(function.do == "stow" for function in self.functions)

    @property
    def rule(self) -> str:
        return RULE if self.own else f"card-{slug(self.name)}"


class Definition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card in the words of `define`."""

    name: str
    types: str
    price: int
    cost: int
    vp: int
    copies: int
    lasting: str = NONE
    function: str = NONE
    function2: str = NONE


Box = Mapping[str, Card]
CARDS = {card.name: card for card in read_data(GAME_ID, "cards", dict[str, list[Card]])["card"]}
TYPES = sorted({kind for card in CARDS.values() for kind in card.types})


def too_many(box: Box, names: Iterable[str]) -> str:
    """A complaint, if the box lacks the copies for all of these."""
    for name, count in Counter(names).items():
        if count > box[name].copies:
            return f"That makes {count} {name}, and the box has only {box[name].copies}."
    return ""
