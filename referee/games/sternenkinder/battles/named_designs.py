"""Lets the name of a blueprint stand for a unit in a battle. Elsewhere `words.UNIT` reads it as its hull."""

import re
from typing import Annotated, Any, get_args

from msgspec import defstruct
from msgspec.structs import replace

from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles.blueprints import BlueprintName, Roster
from referee.games.sternenkinder.battles.naming import UnitId
from referee.language.keys import Key
from referee.language.names import fitting, fold
from referee.language.signature import Signature
from referee.language.slots import ListOf, Slot

SPEED = r"(?: speed (\d+))?"
# One part of a list: a count, the name, more items, a speed, and a count.
_PART = rf"(\s*(?:\d+ ?[x×*]? +)?)(.*?)(?: with (.+?))?{SPEED}((?: [x×*] ?\d+)?\s*)"


def spelt_out(text: str, state: Any, *, items: bool, speed: bool = False) -> str:
    """A list of units with each blueprint's name replaced by its hull, and as asked, its items and speed."""
    designs = {fold(name): design for name, design in state.blueprints.items()} if state else {}

    def one(part: str) -> str:
        typed = re.fullmatch(_PART, part, re.IGNORECASE | re.DOTALL)
        design = typed and re.fullmatch(_PART, designs.get(fold(typed[2]), ""))
        if not (typed and design and design[2]):
            return part
        fitted = " and ".join(filter(None, (design[3] if items else "", typed[3])))
        steps = typed[4] or (design[4] if speed else "")
        return typed[1] + design[2] + f" with {fitted}" * bool(fitted) + f" speed {steps}" * bool(steps) + typed[5]

    return ",".join(map(one, text.split(","))) if designs else text


class _Named(Slot[Any]):
    def __init__(self, slot: Slot[Any]) -> None:
        self.slot, self.most_words = slot, slot.most_words

    def read(self, text: str, state: Any) -> Any:
        return self.slot.read(spelt_out(text, state, items=isinstance(self.slot, BlueprintName | Roster)), state)

    def completions(self, start: str, state: Any) -> list[str]:
        return [*fitting(start, state.blueprints if state else ()), *self.slot.completions(start, state)]


def _names_units(slot: Slot[Any]) -> bool:
    return isinstance(slot.item if isinstance(slot, ListOf) else slot, BlueprintName | Roster | UnitId)


def with_named_units(verb: Verb) -> Verb:
    slots = {name: _Named(slot) for name, slot in verb.signature.slots.items() if _names_units(slot)}
    return replace(verb, signature=Signature(verb.signature.text, {**verb.signature.slots, **slots})) if slots else verb


def with_named_sides(calculator: Calculator) -> Calculator:
    """Only `odds` is worked out at the table."""
    if calculator.family != "odds":
        return calculator
    keys, sides = calculator.keys, list[Any]()
    for side in calculator.positional:
        kind, key = get_args(keys.__annotations__[side])
        sides.append((side, Annotated[kind, Key(key.meaning, _Named(key.slot))]))
    return replace(calculator, keys=defstruct(keys.__name__, sides, bases=(keys,), kw_only=True))
