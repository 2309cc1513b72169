"""The keys of a page of the reference book, and how each value is read and spelt."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.battles.items import read_items
from referee.games.sternenkinder.bookkeeping.counts import ALL_COUNTS
from referee.games.sternenkinder.data.tables import AREAS, RESOURCES, buildings, printed_equipment
from referee.games.sternenkinder.data.units import SIZES, units, weapons
from referee.games.sternenkinder.effects.vocabulary import effect
from referee.games.sternenkinder.fleets.equipment import ANY_SLOT, MOST_FITTED
from referee.games.sternenkinder.model.book import EQUIPMENT_SIZES, SLOT_KINDS
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.words import ANY_NAME
from referee.language.names import fold, resolve
from referee.language.slots import Name, Number

AREA = Name("area", AREAS, aliases={"domestic policy": "domestic", "foreign policy": "foreign"})
SIZE = Name("size", EQUIPMENT_SIZES, aliases={"big": "large", "colossal": "massive"})
SLOT = Name("kind of slot", SLOT_KINDS, aliases={"weapons": "weapon", "armour": "armor", "equipment": "component"})
FAMILIES = ("resource", "capacity", "building", *RESOURCES)


class Key(Struct, frozen=True):
    """`spell` checks one value, or one item of a list. `samples` are offered for it."""

    meaning: str
    spell: Callable[[str, State], str]
    samples: tuple[str, ...]
    is_a_list: bool = False

    def read(self, text: str, state: State) -> str:
        if not self.is_a_list:
            return self.spell(text.strip(), state)
        if text.strip().lower() in ("none", "nothing", "-"):
            return "none"
        return ", ".join(self.spell(part.strip(), state) for part in text.split(",") if part.strip()) or "none"


def any_name(text: str, state: State) -> str:
    """Printed equipment answers to its names in a battle too."""
    spellings = {fold(it.name): fold(key) for key, it in weapons().items()}
    wanted = spellings.get(fold(text), fold(text))
    return next((name for name in printed_equipment() if fold(name) == wanted), "") or ANY_NAME.read(text, state)


def _reward(text: str, _: State) -> str:
    """A triggered effect. `2 awe` and `1 vp` stand for `gain 2 awe` and `points 1`."""
    text = re.sub(r"^(?:gain )?\+?(\d+) (?:vp|victory points?|points?)$", r"points \1", text.lower())
    read = effect(f"gain {text}" if re.match(r"[-+]?\d", text) else text)
    if read.on != "use":
        raise Invalid(f'"{text}" is nothing that happens once, such as `2 awe`, `1 vp` or `grant 1 tech`.')
    return read.text


def unlockables() -> list[str]:
    """As they are spelt."""
    ships = [unit.id for unit in units().values() if unit.kind in ("hull", "ground") and unit.cost]
    plain = [kind for kind, row in buildings().items() if len(row.price) == 1]
    levels = [f"{family} {level}" for family in FAMILIES for level in (2, 3)]
    return [*ships, *(f"class {size.lower()}" for size in SIZES), *plain, *levels, *printed_equipment(), "lifeline"]


def _unlockable(text: str, state: State) -> str:
    """What is neither a unit, a class nor a building is equipment."""
    text = " ".join(text.lower().split())
    levelled = re.fullmatch(r"(?:level ([23]) )?(\w+?)s?(?: buildings?)?(?: (?:level )?([23]))?", text)
    if levelled and levelled[2] in FAMILIES and (level := levelled[1] or levelled[3]):
        return f"{levelled[2]} {level}"
    spellings = {fold(name): name for name in unlockables()}
    spellings |= {fold(size): f"class {size.lower()}" for size in SIZES}
    spellings |= {"traderoute": "route", "artificialgate": "gate"}
    for unit in units().values():
        if unit.kind in ("hull", "standard", "ground"):
            spellings = {fold(unit.name): unit.id, fold(unit.id): unit.id} | spellings
    return spellings.get(fold(text)) or spellings.get(fold(text).removesuffix("s")) or any_name(text, state)


def _slots(text: str, _: State) -> str:
    """`2 small weapon`, in any order. Without a kind, it takes any."""
    counts = [word for word in text.split() if word.isdecimal()]
    words = [word for word in text.lower().split() if not word.isdecimal() and word not in ("slot", "slots", ANY_SLOT)]
    sizes = [word for word in words if word in (*EQUIPMENT_SIZES, *(SIZE.aliases or ()))]
    kinds = list((Counter(words) - Counter(sizes)).elements())
    if len(sizes) != 1 or len(kinds) > 1 or len(counts) > 1:
        raise Invalid(f'"{text}" is no slot, such as `2 small weapon`. The sizes: {", ".join(EQUIPMENT_SIZES)}.')
    count = Number(1, MOST_FITTED).read(counts[0], None) if counts else 1
    return f"{count} {SIZE.read(sizes[0], None)} {SLOT.read(kinds[0], None) if kinds else ANY_SLOT}"


def _gives(text: str, _: State) -> str:
    items = read_items(text)
    if any(item.kind == "technology" for item in items):
        raise Invalid("Projectile, energy, rockets and protection are technologies of easy combat.")
    return ", ".join(map(str, items))


def _number(text: str, _: State) -> str:
    return str(Number(1, 99).read(text, None))


def _one_of(slot: Name) -> Callable[[str, State], str]:
    return slot.read


def _rewards(meaning: str) -> Key:
    return Key(meaning, _reward, ("2 awe",), is_a_list=True)


KEYS = {
    "area": Key("a technology's area", _one_of(AREA), AREAS),
    "requires": Key("the technologies with an arrow to it", any_name, ("basic drives",), is_a_list=True),
    "bonus": _rewards("what the first to research it gets"),
    "unlocks": Key("its units, ship classes, buildings and equipment", _unlockable, ("cruiser",), is_a_list=True),
    "slot": Key("the kind of slot that equipment takes", _one_of(SLOT), SLOT_KINDS),
    "size": Key("the size of equipment", _one_of(SIZE), tuple(EQUIPMENT_SIZES)),
    "gives": Key("what equipment adds in battle, as after a unit's `with`", _gives, ("shield 1",), is_a_list=True),
    "slots": Key("a blueprint's slots", _slots, ("2 small weapon",), is_a_list=True),
    "technologies": Key("how many an area has in all", _number, ("12",)),
    "first": _rewards("a Competition's reward for first place"),
    "second": _rewards("for second place"),
    "third": _rewards("for third place"),
    "measure": Key("what a Competition counts", lambda text, _: resolve(text, ALL_COUNTS, "count"), ("colony",)),
    "conditions": Key("how many a mission has", _number, ("2",)),
    "reward": _rewards("what a mission gives"),
}


def key_rows() -> Iterable[tuple[str, str]]:
    yield "price 4", "in research for a technology, and like `2 awe` for equipment"
    yield from ((f"{name} {key.samples[0]}", key.meaning) for name, key in KEYS.items())
