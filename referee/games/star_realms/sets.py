"""The sets, a file each, and the box of cards that some of them make. A file is read only when its set is wanted."""

import os
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from referee.components import RULEBOOKS, read_data
from referee.engine.defining import NONE
from referee.errors import Invalid
from referee.games.star_realms.cards import (
    CARDS,
    EXPLORER,
    GAME_ID,
    PRINTED,
    SCOUT,
    STAPLES,
    VIPER,
    Box,
    Card,
    Printed,
    rule_of,
)
from referee.language.names import fitting, fold, resolve
from referee.language.slots import Slot

BASE = "base"
WHOLE_DECKS = (BASE, "colony-wars", "frontiers")
COMMAND_DECK = "deck-"
FAMILIES = ("crisis", "united", "high-alert", "promo")
LEFT_OUT = ("high-alert-first-strike", "high-alert-invasion", "universal-box")
STARTING_DECK = [SCOUT] * 8 + [VIPER] * 2


class Commander(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hand: int
    authority: int
    scouts: int = 0
    vipers: int = 0


class CardSet(Struct, forbid_unknown_fields=True):
    """`app` has the keys in which the publisher's app differs from a card, and `app_only` the cards not on paper."""

    title: str
    card: list[Printed]
    explorers: int = 0
    copies_confirmed: bool = False
    commander: Commander | None = None
    app: dict[str, dict[str, str]] = {}
    app_only: list[str] = []

    def cards(self, *, in_app: bool) -> list[Printed]:
        if in_app:
            return [replace(it, **self.app.get(it.name, {})) for it in self.card]
        return [it for it in self.card if it.name not in self.app_only]


@cache
def set_names() -> list[str]:
    files = sorted(name.removesuffix(".toml") for name in os.listdir(RULEBOOKS / GAME_ID / "sets"))
    return list(dict.fromkeys([*WHOLE_DECKS, *(name for name in files if "." not in name)]))


def command_decks() -> list[str]:
    return [name.removeprefix(COMMAND_DECK) for name in set_names() if name.startswith(COMMAND_DECK)]


@cache
def card_set(name: str) -> CardSet:
    if name == BASE:
        cards = [it for it in PRINTED.values() if it.name not in STAPLES]
        return CardSet("Base set", cards, copies_confirmed=True)
    return read_data(GAME_ID, f"sets/{name}", CardSet)


def commander_of(deck: str) -> Commander | None:
    return None if deck == NONE else card_set(COMMAND_DECK + deck).commander


def starting_deck(deck: str) -> list[str]:
    """`deck` is a command deck's name, or NONE."""
    if not (commander := commander_of(deck)):
        return list(STARTING_DECK)
    own = [it.name for it in card_set(COMMAND_DECK + deck).card if it.pile == "starter" for _ in range(it.copies)]
    return [SCOUT] * commander.scouts + [VIPER] * commander.vipers + own


def listed(text: str) -> list[str]:
    """The names in the value of an option."""
    return [name.strip() for name in re.split("[,+]", text) if name.strip()]


class SetNames(Slot[str, object]):
    """Gives the names in full, with commas between them. A family stands for all its packs."""

    def read(self, text: str, state: object) -> str:
        if not (names := [name for typed in listed(text) for name in self._meant(typed)]):
            raise Invalid("Name at least one set, such as base.")
        repeatable = (name for at, name in enumerate(names) if name.startswith(COMMAND_DECK) or name not in names[:at])
        return ",".join(repeatable)

    def _meant(self, typed: str) -> list[str]:
        if fold(typed) == BASE:
            return [BASE]
        if family := next((it for it in FAMILIES if fold(typed) in (fold(it), fold(f"{it}s"))), ""):
            return [name for name in set_names() if name.startswith(family)]
        if (left_out := fitting(typed, LEFT_OUT)) and not fitting(typed, set_names()):
            raise Invalid(f"{left_out[0]} is left out, as we couldn't confirm its cards. `define` adds a card.")
        return [resolve(typed, set_names(), "set", hint=f"The sets are {', '.join(set_names())}.")]

    def completions(self, start: str, state: object) -> list[str]:
        return fitting(start, set_names())


class DeckNames(Slot[str, object]):
    """A command deck or `none` for each seat."""

    def read(self, text: str, state: object) -> str:
        names = (typed.lower().removeprefix(COMMAND_DECK) for typed in listed(text))
        return ",".join(resolve(name, [NONE, *command_decks()], "command deck") for name in names)


class Contents(Struct, frozen=True):
    """What is on a table: the values of the options, with the number of players."""

    sets: str = BASE
    commanders: str = ""
    players: int = 2
    in_app: bool = False

    @property
    def names(self) -> list[str]:
        """A command deck is there once for each player who has it."""
        sets = [name for name in listed(self.sets) if not name.startswith(COMMAND_DECK)]
        return sets + [COMMAND_DECK + deck for deck in listed(self.commanders) if deck != NONE]


@lru_cache(maxsize=32)
def printed_in(contents: Contents) -> dict[str, Printed]:
    explorers = max(PRINTED[EXPLORER].copies, *(card_set(name).explorers for name in contents.names), 0)
    copies = {name: STARTING_DECK.count(name) * contents.players for name in (SCOUT, VIPER)} | {EXPLORER: explorers}
    found = {name: replace(PRINTED[name], copies=copies[name]) for name in STAPLES}
    for name in contents.names:
        for it in card_set(name).cards(in_app=contents.in_app):
            found[it.name] = replace(it, copies=it.copies + found[it.name].copies) if it.name in found else it
    return found


@lru_cache(maxsize=32)
def box_of(sets: str, commanders: str, players: int, in_app: bool, defined: tuple[Printed, ...]) -> Box:
    """The table's `defined` cards hide printed ones of the same name."""
    contents = Contents(sets, commanders, players, in_app)
    doubtful = {it.name for name in contents.names if not card_set(name).copies_confirmed for it in card_set(name).card}
    box = Box()
    for name, it in printed_in(contents).items():
        is_usual = it == PRINTED.get(name)
        box[name] = CARDS[name] if is_usual else Card.read(it, rule_of(name), copies_confirmed=name not in doubtful)
    box.update({it.name: Card.read(it) for it in sorted(defined, key=lambda it: it.name)})
    return box


@cache
def every_card() -> Box:
    """As on paper, with the cards that only the app has."""
    printed = (it for name in reversed(set_names()) for it in card_set(name).card)
    return Box({**CARDS, **{it.name: Card.read(it, rule_of(it.name)) for it in printed if it.name not in CARDS}})


@cache
def _homes() -> dict[str, list[str]]:
    homes: dict[str, list[str]] = {}
    for name in set_names():
        for it in card_set(name).card:
            homes.setdefault(it.name, []).append(name)
    return homes


def sets_with(cards: Iterable[str]) -> list[str]:
    """The sets that hold any of these cards. Every set has Scouts, Vipers and Explorers, so those name none."""
    found = {name for card in cards for name in _homes().get(card, ())}
    return [name for name in set_names() if name in found]
