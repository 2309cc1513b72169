"""Entering a page of the reference book: a technology, a piece of equipment, a blueprint's slots, a card's rewards."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.definable import Definable, Written
from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.cards.defining import EFFECTS
from referee.games.sternenkinder.cards.pages import AREA, KEYS, any_name, unlockables
from referee.games.sternenkinder.data.tables import AREAS, TECHNOLOGIES, Amounts, printed_equipment, worded
from referee.games.sternenkinder.data.units import UnitName, units
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.model.book import OF_A_TECHNOLOGY, OF_EQUIPMENT, listed
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import any_time
from referee.games.sternenkinder.model.words import AMOUNTS, ANY_NAME, known_names, note_new_name
from referee.language.names import resolve
from referee.language.signature import Parts
from referee.language.slots import ListOf, Misfit, Name, Number, Offer, Text

if TYPE_CHECKING:
    from referee.storage.kept import Definitions

PRICE = "price"
OTHER_WORDS = {"needs": "requires", "after": "requires", "prerequisite": "requires", "prerequisites": "requires"}
OTHER_WORDS |= {"unlock": "unlocks", "costs": PRICE}
HULL = UnitName[State](lambda unit: unit.kind == "hull")


class Page(Struct, frozen=True):
    """`values` are spelt as they are stored. The `price` stands under the line that pays it."""

    name: str
    values: dict[str, str]
    price: tuple[str, Amounts] | None = None
    effects: list[Effect] = []


def _as_an_effect(text: str) -> Effect | None:
    with suppress(Invalid):
        return effect(text)
    return None


def _sorted_out(text: str) -> tuple[dict[str, str], list[str]]:
    """The keys with their text, and the effects. What begins with neither carries on the list before it."""
    values: dict[str, str] = {}
    effects, last = [], ""
    for part in filter(None, map(str.strip, text.lower().split(","))):
        word, _, rest = re.sub(r"^(\d+) technologies$", r"technologies \1", part).partition(" ")
        key, read = OTHER_WORDS.get(word, word), _as_an_effect(part)
        if rest and key in (*KEYS, PRICE) and (key == "area" or not read or (key == "slots" and " " in rest)):
            values[key], last = f"{values[key]}, {rest}" if key in values else rest, key
        elif last and last != "area" and (not read or (read.on == "use" and last not in ("requires", "unlocks"))):
            values[last] += f", {part}"
        else:
            effects.append(part)
            last = ""
    return values, effects


def _without_and(key: str, text: str, state: State) -> str:
    """`and` parts a typed list, unless it is within a known name."""
    if key == "gives" or (key in KEYS and not KEYS[key].is_a_list):
        return text
    known = known_names(state)
    return ", ".join(part if part in known else part.replace(" and ", ", ") for part in text.split(", "))


def _page_name(typed: str, keys: Iterable[str], state: State) -> str:
    if "slots" in keys:
        return HULL.read(typed, state)
    return AREA.read(typed, state) if "technologies" in keys else any_name(typed, state)


def _price(name: str, text: str, keys: set[str], state: State) -> tuple[str, Amounts]:
    """A bare number is research for a technology. Equipment's resource is not printed, so it must be named."""
    is_equipment = bool(keys & {*OF_EQUIPMENT}) or (name in printed_equipment() and not keys & {*OF_A_TECHNOLOGY})
    if text.isdecimal() and is_equipment:
        raise Invalid(f"Name the resource, like `{text} awe`.")
    price = {"research": Number().read(text, state)} if text.isdecimal() else AMOUNTS.read(text, state)
    in_research = price.keys() <= {"research"}
    if keys & {*OF_A_TECHNOLOGY} and not is_equipment and not in_research:
        raise Invalid("A technology costs research.")
    return f"tech {name}" if in_research and not is_equipment else f"equip {name}", price


def read_page(typed: str, texts: Mapping[str, str], state: State) -> Page:
    name, price = _page_name(typed, texts, state), texts.get(PRICE)
    values = {key: KEYS[key].read(_without_and(key, it, state), state) for key, it in texts.items() if key != PRICE}
    return Page(name, values, _price(name, price, {*values, *state.book.get(name, ())}, state) if price else None)


def _store(state: State, page: Page) -> None:
    if page.values:
        state.book.setdefault(page.name, {}).update(page.values)
    if page.price:
        state.prices[page.price[0]] = page.price[1]
    if "requires" in page.values:
        try:
            TopologicalSorter({name: listed(state, name, "requires") for name in state.book}).prepare()
        except CycleError as error:
            raise Invalid(
                f"Then {joined(dict.fromkeys(error.args[1]))} could never be researched: the arrows run in a circle."
            ) from None


def _subjects(at: At) -> list[Offer]:
    hulls = [unit.id for unit in units().values() if unit.kind == "hull"]
    return [*known_names(at.state), *TECHNOLOGIES, *printed_equipment(), *hulls, *AREAS, ANY_NAME.new(at.state)]


SUBJECT = ANY_NAME.offering(_subjects)


class _Book(Definable[Page, State]):
    """`NAME = KEY VALUE, ...`, with any effects among them. A line changes only the keys that it names."""

    field = key = "book"
    placeholder = "PAGE"
    after_the_end = False

    def read(self, text: str, state: State) -> Page:
        typed, _, fields = map(str.strip, text.partition("="))
        texts, effects = _sorted_out(fields)
        if not (typed and texts):
            raise Misfit("")
        return replace(read_page(typed, texts, state), effects=[*map(effect, effects)])

    def options(self, at: At) -> Iterable[Offer]:
        from referee.games.sternenkinder.cards.page_interview import value_offers

        key = Text[State](1).offering(lambda at: [*KEYS, PRICE])
        field = Parts(
            "KEY VALUE", key=key, value=Text[State]().offering(lambda at: value_offers(at.state, at.given["key"]))
        )
        return [Parts("NAME = FIELDS", name=SUBJECT, fields=ListOf(field, counts=False))]

    def settle(self, play: Stern, page: Page) -> None:
        any_time(play)
        state, had = play.state, play.state.book.get(page.name, {})
        repriced = page.price and state.prices.get(page.price[0], page.price[1]) != page.price[1]
        if repriced or any(had.get(key, text) != text for key, text in page.values.items()):
            play.act_for(None, f"change {page.name}, as others play by it")
        printed = [*unlockables(), *(it for name in state.book for it in listed(state, name, "unlocks"))]
        named = [it for key in ("requires", "unlocks") for it in page.values.get(key, "none").split(", ")]
        if page.values.keys().isdisjoint(("slots", "technologies")):
            named.insert(0, page.name)
        for name in named:
            note_new_name(play, name, [*printed, "none"], quietly=True, unlike=named)
        with scoring(play):
            _store(state, page)
        told = [f"{key} {text}" for key, text in page.values.items()]
        play.say(f"{page.name}: {'; '.join([*told, f'price {worded(page.price[1])}'] if page.price else told)}.")
        if page.effects:
            EFFECTS.settle(play, (page.name, page.effects))

    def definitions(self, state: State) -> "Definitions":
        return {name: {key: page[key] for key in KEYS if key in page} for name, page in state.book.items()}

    def saved(self, state: State) -> Iterable[tuple[str, str, Mapping[str, str]]]:
        """In the save's own order, which opening it must not change."""
        return [(f".{name}", name, dict(page)) for name, page in state.book.items()]

    def enter(self, state: State, written: Written) -> None:
        with written.blaming():
            name = _page_name(written.thing, written.values, state)
        values, price = {}, None
        for key, text in written.values.items():
            with written.blaming(key):
                if key == PRICE:
                    price = _price(name, text, {*written.values}, state)
                else:
                    values[resolve(key, KEYS, "key")] = KEYS[resolve(key, KEYS, "key")].read(text, state)
        with written.blaming():
            _store(state, Page(name, values, price))


BOOK = _Book()
verbs = BOOK.verbs(
    "define lasers = area military, price 4, requires optics, bonus 2 awe, unlocks laser gun",
    "NAME = KEY VALUE, ...: a technology's place in the tree, equipment, or a blueprint's slots; see `show tree`",
)
KEYS_OF = {
    "technology": ("area", PRICE, "requires", "bonus", "unlocks"),
    "equipment": ("slot", "size", PRICE, "gives"),
    "blueprint": ("slots",),
    "area": ("technologies",),
    "competition": ("first", "second", "third", "measure"),
    "mission": ("conditions", "reward"),
}


@verbs.add(
    "define NAME as THING",
    "asks for a technology, equipment, blueprint, area, competition or mission, one key at a time",
    "aside",
    example="define lasers as technology",
    name=SUBJECT,
    thing=Name("kind of page", KEYS_OF),
)
def define_page_by_asking(play: Stern, name: str, thing: str) -> None:
    from referee.games.sternenkinder.cards.page_interview import ask_value

    _page_name(name, KEYS_OF[thing], play.state)
    texts: dict[str, str] = {}
    for key in KEYS_OF[thing]:
        if text := ask_value(play, name, key, lambda key, text: read_page(name, texts | {key: text}, play.state)):
            texts[key] = text
    if texts:
        BOOK.settle(play, read_page(name, texts, play.state))
    else:
        play.say(f"Nothing is entered for {name}.")
