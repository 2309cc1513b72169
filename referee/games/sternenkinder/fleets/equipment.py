"""A blueprint's slots, the equipment in them, and what that makes of a ship in battle."""

from collections import Counter
from functools import cache

from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.items import Item, read_items
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.data.units import weapons
from referee.games.sternenkinder.model.book import ADVANCED, EQUIPMENT_SIZES, SLOT_KINDS, entry, listed, slot_kind
from referee.games.sternenkinder.model.state import Player, State
from referee.language.names import fold

MOST_FITTED = 24  # on one blueprint
ANY_SLOT = "any"
Room = tuple[str, int]  # a kind of slot, and a size


def slots_of(state: State, hull: str) -> list[Room]:
    """Each is entered like `2 small weapon`."""
    found = (text.split() for text in listed(state, hull, "slots"))
    return [(kind, EQUIPMENT_SIZES[size]) for count, size, kind in found for _ in range(int(count))]


def room_for(state: State, equipment: str) -> Room:
    """Of unknown size, it is taken for small."""
    return slot_kind(state, equipment), EQUIPMENT_SIZES[entry(state, equipment, "size") or "small"]


def fits(pieces: list[Room], slots: list[Room]) -> bool:
    """A slot takes any pieces of its kind whose sizes add up to no more than its own."""
    return _fits(tuple(sorted(pieces, key=lambda piece: (-piece[1], piece[0]))), tuple(sorted(slots)))


@cache
def _fits(pieces: tuple[Room, ...], slots: tuple[Room, ...]) -> bool:
    if not pieces:
        return True
    if sum(size for _, size in pieces) > sum(size for _, size in slots):
        return False
    kind, size = pieces[0]
    for slot in {*slots}:
        if slot[0] in (kind, ANY_SLOT) and slot[1] >= size:
            rest = list(slots)
            rest[rest.index(slot)] = (slot[0], slot[1] - size)
            if _fits(pieces[1:], tuple(sorted(rest))):
                return True
    return False


def items_of(state: State, equipment: str) -> list[Item]:
    """What it does in battle: as the table has entered it, or as the weapon or keyword of its name."""
    if entry(state, equipment, "gives"):
        return [item for text in listed(state, equipment, "gives") for item in read_items(text)]
    printed = (
        key
        for table in (weapons(), keywords())
        for key, it in table.items()
        if fold(equipment) in map(fold, (key, it.name))
    )
    return read_items(key) if (key := next(printed, "")) else []


def equipment_on(player: Player, hull: str) -> list[str]:
    """Both sides of a blueprint share it."""
    return player.fitted.get(hull.removeprefix(ADVANCED), [])


def _free_spots(state: State, ship: Blueprint, equipment: list[str]) -> int:
    """The weapon spots that keep their smoothbore cannon."""
    weapon = SLOT_KINDS[0]
    mounted = [room for name in equipment if (room := room_for(state, name))[0] == weapon]
    spots = sorted((slot for slot in slots_of(state, ship.unit.id) if slot[0] == weapon), reverse=True)
    if not spots:
        return max(0, sum(ship.arms.values()) - len(mounted))
    return next((len(spots) - used for used in range(len(spots)) if fits(mounted, spots[:used])), 0)


def outfitted(state: State, player: Player, ship: Blueprint) -> Blueprint:
    """A ship that is named by its hull alone has what its owner's blueprint has. Figures add up."""
    equipment = equipment_on(player, ship.unit.id)
    if ship.fitted or ship.arena != "space" or not equipment:
        return ship
    items = [item for name in equipment for item in items_of(state, name)]
    figures: Counter[str] = Counter()
    for item in items:
        if item.kind == "figure":
            figures[item.name] += item.number
    parts = [str(item) for item in items if item.kind != "figure"]
    if any(item.kind in ("weapon", "gun") for item in items) and (spots := _free_spots(state, ship, equipment)):
        parts.append(f"{spots} smoothbore")
    return ship.refitted(
        " and ".join([*parts, *(f"{name} {getattr(ship, name) + more}" for name, more in figures.items())])
    )
