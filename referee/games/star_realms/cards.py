"""The cards, read from the rulebook's data."""

from msgspec import Struct

from referee.language.slots import ListOf, Name
from referee.lookup.entries import read_data

GAME_ID = "star-realms"
SCOUT, VIPER, EXPLORER = "Scout", "Viper", "Explorer"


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
        parts = [part.split() for part in text.replace("|", ",").split(",") if part]
        return cls(tuple(Effect(kind, *map(int, amount)) for kind, *amount in parts), "|" in text)

    def amount(self, kind: str) -> int:
        return sum(effect.amount for effect in self.effects if effect.kind == kind)

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)


class _Printed(Struct, forbid_unknown_fields=True):
    name: str
    kind: str
    copies: int
    faction: str = ""
    cost: int = 0
    defense: int = 0
    primary: str = ""
    ally: str = ""
    scrap: str = ""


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

    @property
    def is_base(self) -> bool:
        return self.kind != "ship"

    @property
    def is_outpost(self) -> bool:
        return self.kind == "outpost"


CARDS = {
    it.name: Card(
        it.name,
        it.kind,
        it.copies,
        it.faction,
        it.cost,
        it.defense,
        *map(Ability.read, (it.primary, it.ally, it.scrap)),
    )
    for it in read_data(GAME_ID, "cards", dict[str, list[_Printed]])["card"]
}
TRADE_DECK = {name: card.copies for name, card in CARDS.items() if card.faction}
CARD = Name("card", CARDS)
PILE = ListOf(CARD, may_be_empty=True)
