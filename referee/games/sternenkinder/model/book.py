"""Reading what the table has entered from the reference book. `cards/book.py` enters it, and checks every value."""

from collections.abc import Collection

from referee.games.sternenkinder.data.tables import printed_equipment
from referee.games.sternenkinder.model.state import State

EQUIPMENT_SIZES = {"small": 1, "medium": 2, "large": 3, "massive": 4}
SLOT_KINDS = ("weapon", "shield", "armor", "component")
OF_A_TECHNOLOGY = ("area", "requires", "bonus", "unlocks")
OF_EQUIPMENT = ("slot", "size", "gives")
ADVANCED = "adv-"  # how an advanced hull's id begins


def entry(state: State, name: str, key: str) -> str:
    return state.book.get(name, {}).get(key, "")


def listed(state: State, name: str, key: str) -> list[str]:
    text = entry(state, name, key)
    return [] if text in ("", "none") else text.split(", ")


def _having(state: State, keys: tuple[str, ...]) -> list[str]:
    return [name for name, page in state.book.items() if not page.keys().isdisjoint(keys)]


def tree(state: State) -> list[str]:
    """The technologies that have been entered."""
    return _having(state, OF_A_TECHNOLOGY)


def own_equipment(state: State) -> list[str]:
    return _having(state, OF_EQUIPMENT)


def slot_kind(state: State, equipment: str) -> str:
    return entry(state, equipment, "slot") or printed_equipment().get(equipment, "component")


def area_of(state: State, name: str) -> str:
    """A save may also hold it among the effects."""
    among_effects = (text.removeprefix("area ") for text in state.definitions.get(name, ()) if text.startswith("area "))
    return entry(state, name, "area") or next(among_effects, "")


def area_size(state: State, area: str) -> int:
    """0 until the table has said."""
    return int(entry(state, area, "technologies") or 0)


def named_in_book(state: State) -> list[str]:
    """The technologies, equipment and cards that have a page, and the technologies that a page requires."""
    pages = [name for name, page in state.book.items() if page.keys().isdisjoint(("slots", "technologies"))]
    return [*pages, *(name for page in pages for name in listed(state, page, "requires"))]


def unlockers(state: State, things: Collection[str]) -> list[str]:
    return [name for name in tree(state) if not {*listed(state, name, "unlocks")}.isdisjoint(things)]
