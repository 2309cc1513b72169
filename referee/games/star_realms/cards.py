"""The cards, read from the rulebook's data."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from referee.components import read_data
from referee.engine.defining import NONE, RULE
from referee.language.names import slug
from referee.language.slots import ListOf, Name

GAME_ID = "star-realms"
SCOUT, VIPER, EXPLORER = "Scout", "Viper", "Explorer"
STAPLES = (SCOUT, VIPER, EXPLORER)  # all other cards belong to the trade deck
DEFINE_HINT = "`define NAME` adds a card that the referee lacks, field by field."


class Effect(Struct, frozen=True):
    kind: str
    amount: int = 0


class Ability(Struct, frozen=True):
    """Effects in order, or with `either`, one of them. False if there are none."""

    effects: tuple[Effect, ...] = ()
    either: bool = False

    def __bool__(self) -> bool:
        return bool(self.effects)

    @classmethod
    def read(cls, text: str) -> "Ability":
        parts = [part.split() for part in text.replace("|", ",").split(",") if part != NONE]
        return cls(tuple(Effect(kind, *map(int, amount)) for kind, *amount in parts), "|" in text)

    def amount(self, kind: str) -> int:
        return sum(effect.amount for effect in self.effects if effect.kind == kind)

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)


class Printed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card as cards.toml and `define` write it."""

    name: str
    kind: str
    copies: int
    faction: str = NONE
    cost: int = 0
    defense: int = 0
    primary: str = NONE
    ally: str = NONE
    scrap: str = NONE


class Card(Struct, frozen=True):
    """`kind` is ship, base or outpost. Unaligned ships have no `faction`, and starting ships no `cost`."""

    name: str
    kind: str
    copies: int
    faction: str
    cost: int
    defense: int
    primary: Ability
    ally: Ability
    scrap: Ability
    rule: str

    @classmethod
    def read(cls, it: Printed, rule: str = RULE) -> "Card":
        primary, ally, scrap = map(Ability.read, (it.primary, it.ally, it.scrap))
        faction = "" if it.faction == NONE else it.faction
        return cls(it.name, it.kind, it.copies, faction, it.cost, it.defense, primary, ally, scrap, rule)

    @property
    def is_base(self) -> bool:
        return self.kind != "ship"

    @property
    def is_outpost(self) -> bool:
        return self.kind == "outpost"


Box = Mapping[str, Card]
PRINTED = {it.name: it for it in read_data(GAME_ID, "cards", dict[str, list[Printed]])["card"]}
CARDS = {name: Card.read(it, f"card-{slug(name)}") for name, it in PRINTED.items()}


@lru_cache(maxsize=32)
def box_with(defined: tuple[Printed, ...]) -> Box:
    return CARDS | {it.name: Card.read(it) for it in sorted(defined, key=lambda it: it.name)}


def _names(state: Any) -> Box:
    return state.box if state else CARDS


CARD = Name("card", _names, hint=DEFINE_HINT)
PILE = ListOf(CARD, may_be_empty=True)
