"""What a card is, and the cards of the base set."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from msgspec import Struct

from referee.components import read_data
from referee.engine.defining import NONE, RULE
from referee.language.names import fold, slug

GAME_ID = "star-realms"
SCOUT, VIPER, EXPLORER = "Scout", "Viper", "Explorer"
STAPLES = (SCOUT, VIPER, EXPLORER)
FACTIONS = ("Blob", "Machine Cult", "Star Empire", "Trade Federation")
KINDS = ("ship", "base", "outpost", "hero", "tech", "event", "gambit", "mission")
PILES = ("trade", "starter", "token")
TEXTS = ("primary", "ally", "double", "scrap", "other")


class Printed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card as the data files and `define` write it."""

    name: str
    kind: str
    copies: int
    faction: str = NONE
    cost: int = 0
    defense: int = 0
    primary: str = NONE
    ally: str = NONE
    scrap: str = NONE
    double: str = NONE
    other: str = NONE
    pile: str = "trade"


class Card(Struct, frozen=True, kw_only=True, cache_hash=True):
    """`kind` is one of KINDS, and `pile` says where a card that is no gambit or mission comes from.

    Each of TEXTS is written as `grammar.py` reads it, and is empty if the card lacks it. `double` is the double ally
    ability, and `other` holds triggers and lasting traits. Unless `copies_confirmed`, one source gives the `copies`.
    """

    name: str
    kind: str
    copies: int
    factions: tuple[str, ...]
    cost: int
    defense: int
    primary: str
    ally: str
    double: str
    scrap: str
    other: str
    pile: str
    rule: str
    copies_confirmed: bool

    @classmethod
    def read(cls, it: Printed, rule: str = RULE, *, copies_confirmed: bool = True) -> "Card":
        texts = {key: "" if getattr(it, key) == NONE else getattr(it, key) for key in TEXTS}
        return cls(
            name=it.name,
            kind=it.kind,
            copies=it.copies,
            factions=() if it.faction == NONE else tuple(it.faction.split("/")),
            cost=it.cost,
            defense=it.defense,
            pile="starter" if it.name in (SCOUT, VIPER) else it.pile,
            rule=rule,
            copies_confirmed=copies_confirmed,
            **texts,
        )

    @property
    def faction(self) -> str:
        return "/".join(self.factions)

    @property
    def is_ship(self) -> bool:
        return self.kind == "ship"

    @property
    def is_base(self) -> bool:
        return self.kind in ("base", "outpost")

    @property
    def is_outpost(self) -> bool:
        return self.kind == "outpost"

    @property
    def is_held_in_hand(self) -> bool:
        return (self.is_ship or self.is_base) and self.pile != "token"

    @property
    def is_secret(self) -> bool:
        return self.kind in ("gambit", "mission")

    @property
    def is_in_trade_deck(self) -> bool:
        return self.pile == "trade" and self.name != EXPLORER and not self.is_secret

    @property
    def is_for_sale(self) -> bool:
        return self.name == EXPLORER or (self.is_in_trade_deck and self.kind != "event")

    def is_a(self, kind: str) -> bool:
        """`kind` is as an effect names it: ship, base, ship/base or card."""
        return kind == "card" or (self.is_ship and "ship" in kind) or (self.is_base and "base" in kind)


class Box(dict[str, Card]):
    """The cards on one table, by name. Never changed once made."""

    @cached_property
    def trade_cards(self) -> dict[str, int]:
        """The copies of each card of a whole trade deck."""
        return {name: card.copies for name, card in self.items() if card.is_in_trade_deck}

    @cached_property
    def is_plain(self) -> bool:
        return all(map(is_plain, self.values()))

    @cached_property
    def by_folded_name(self) -> dict[str, str]:
        return {fold(name): name for name in self}

    @cached_property
    def has_missions(self) -> bool:
        return bool(self.of_kind("mission"))

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, card in self.items() if card.kind == kind]


def rule_of(name: str) -> str:
    return f"card-{slug(name)}".replace("'", "")


def is_plain(card: Card) -> bool:
    """Whether it does only what cards of the base set do."""
    if card is CARDS.get(card.name):
        return True
    texts = (card.primary, card.ally, card.scrap)
    is_flat = not any(re.search(r"[:&(]|,.*\||\|.*,", text) for text in texts)
    has_more = card.double or card.other or len(card.factions) > 1 or not card.is_held_in_hand
    return is_flat and not has_more and _words(texts) <= _base_words()


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall("[a-z-]+", " ".join(texts)))


@cache
def _base_words() -> set[str]:
    return _words(text for card in CARDS.values() for text in (card.primary, card.ally, card.scrap))


PRINTED = {it.name: it for it in read_data(GAME_ID, "cards", dict[str, list[Printed]])["card"]}
CARDS = Box({name: Card.read(it, rule_of(name)) for name, it in PRINTED.items()})
