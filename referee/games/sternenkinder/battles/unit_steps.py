"""Building a unit step by step: its hull, and then each item that is fitted to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from referee.games.sternenkinder.battles.blueprints import MOST_UNITS
from referee.games.sternenkinder.battles.items import FIGURES, MOST_DICE, MOST_POINTS, TECHNOLOGIES, Item, read_items
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.battles.named_designs import design_names
from referee.games.sternenkinder.battles.state import BattleState
from referee.games.sternenkinder.data.units import SIZES, UnitName, units, weapons
from referee.language.cursor import Cursor
from referee.language.names import fitting
from referee.language.signature import Parts
from referee.language.slots import ListOf, Name, Number, Offer, Slot, Text, Words

At = Cursor[Any]
Stock = Mapping[str, int]  # how many of each unit there are to choose from


def any_units() -> Counter[str]:
    return Counter(dict.fromkeys(units(), MOST_UNITS))


def _one_of(*offers: Offer) -> Slot[str]:
    return Text[Any]().offering(lambda _: offers)


class _Item(Slot[list[Item], Any]):
    def read(self, text: str, state: object) -> list[Item]:
        return read_items(text)


def _chain(first: Iterable[Offer], further: Iterable[Offer]) -> ListOf[str]:
    """One of `first`, and then any number of `further`."""
    return ListOf(Text[Any]().offering(lambda at: further if at.items else first), counts=False, parted_by=" ")


def _keywords() -> list[Offer]:
    numbered = [key for key, it in keywords().items() if it.numbered]
    return [
        Name("keyword", keywords()),
        Parts("KEYWORD N", keyword=Name("keyword", numbered), n=Number(0, MOST_POINTS)),
    ]


def _gun() -> Offer:
    figures = Parts(
        "gun RANGE DICE ROLL DAMAGE",
        range=Number(1, MOST_POINTS),
        dice=_one_of("1d6", "2d6", "3d6", Words("the gun's dice", "4d6", most_words=1)),
        roll=_one_of(*(f"{need}+" for need in range(6, 0, -1))),
        damage=_one_of("1p", "1e", "1h", Words("the damage of a hit", "2p+1e", most_words=1)),
    )
    scales = [f"{size.lower()}{way}" for size in SIZES for way in "+-"]
    return _chain([figures], [*_keywords(), *scales])


@cache
def _items(easy: bool) -> ListOf[str]:
    """`ITEM and ITEM...`."""
    arms = (Name[Any]("weapon", weapons()), _gun())
    figures = Name[Any]("figure", (*TECHNOLOGIES, *FIGURES) if easy else FIGURES)
    kinds = (
        Parts("FIGURE N", figure=figures, n=Number(0, MOST_POINTS)),
        *arms,
        Parts("N WEAPON", n=Number(2, MOST_DICE), weapon=_one_of(*arms)),
        Parts("class SIZE", size=Name("class", SIZES)),
        *_keywords(),
    )
    item = _Item().offering(lambda _: kinds)
    return _chain([Parts("ITEM", item=item)], [Parts("and ITEM", item=item)])


class _Hull(UnitName[BattleState[Any]]):
    """A unit in stock, or the name of a blueprint for one."""

    def __init__(self, stock: Stock) -> None:
        super().__init__()
        self.stock = stock

    def read(self, text: str, state: BattleState[Any]) -> str:
        return text if text in design_names(state) else super().read(text, state)

    def completions(self, start: str, state: BattleState[Any]) -> list[str]:
        return [*fitting(start, design_names(state)), *super().completions(start, state)]

    def options(self, at: At) -> list[str]:
        hulls = [hull for hull, count in self.stock.items() if count >= at.given.get("count", 1)]
        return [*(name for name, design in at.state.named_designs().items() if design.split()[0] in hulls), *hulls]


def unit_steps(stock: Stock, *, easy: bool, counted: bool = False, speed: Slot[int] | None = None) -> Parts[Any]:
    """As an option: one of those units with any items. In `easy` combat, those include the technologies."""
    signature = "HULL [with ITEMS]"
    slots: dict[str, Slot[Any]] = {"hull": _Hull(stock), "items": _items(easy)}
    if counted and (most := max(stock.values(), default=0)) > 1:
        signature, slots["count"] = f"[COUNT] {signature}", Number(2, most)
    if speed:
        signature, slots["speed"] = f"{signature} [speed SPEED]", speed
    return Parts(signature, **slots)


class Entry(Slot[list[str], Any]):
    """As an item of a list that is built: `[N] UNIT [with ITEMS]`, from what the items before it have left in stock.

    `hulls_in` reads such an entry as its units' ids. The whole list has `room` for so many.
    """

    def __init__(
        self,
        hulls_in: Callable[[str], list[str]],
        stock: Stock,
        *,
        easy: bool,
        room: int = MOST_UNITS,
        speed: Slot[int] | None = None,
    ) -> None:
        self.hulls_in, self.stock, self.easy, self.room, self.speed = hulls_in, stock, easy, room, speed

    def read(self, text: str, state: object) -> list[str]:
        return self.hulls_in(text)

    def options(self, at: At) -> list[Offer]:
        listed = listed_so_far(at)
        left, room = Counter(self.stock) - listed, self.room - listed.total()
        fitting_in = {unit: min(count, room) for unit, count in left.items()}
        return [unit_steps(fitting_in, easy=self.easy, counted=True, speed=self.speed)]


def listed_so_far(at: At) -> Counter[str]:
    """In a list of entries."""
    return Counter(hull for entry in at.items for hull in entry)
