"""The cards, read from the rulebook's data."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from referee.components import read_data
from referee.engine.defining import NONE, RULE
from referee.language.names import slug

GAME_ID = "star-realms"
SCOUT, VIPER, EXPLORER = "Scout", "Viper", "Explorer"
STAPLES = (SCOUT, VIPER, EXPLORER)  # all other cards belong to the trade deck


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
    """`kind` is ship, base or outpost. Unaligned ships have no `faction`, and starting ships no `cost`.

    An ability is written in the words of `effects.py`, and is empty if the card lacks it.
    """

    name: str
    kind: str
    copies: int
    faction: str
    cost: int
    defense: int
    primary: str
    ally: str
    scrap: str
    rule: str

    @classmethod
    def read(cls, it: Printed, rule: str = RULE) -> "Card":
        texts = (it.faction, it.primary, it.ally, it.scrap)
        faction, primary, ally, scrap = ("" if text == NONE else text for text in texts)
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
