"""The kept file as people edit it: a thing's price stands on its page, and a blank value is yet to be entered."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from referee.engine.definable import Keepable, Written, all_definitions
from referee.games.sternenkinder.cards.book import BOOK, PRICE
from referee.games.sternenkinder.cards.pages import KEYS, key_rows
from referee.games.sternenkinder.data.tables import AREAS, TECHNOLOGIES, printed_equipment, printed_names
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.model.book import own_equipment, tree
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import CHARACTERS
from referee.language.names import resolve

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

PAYING_LINES = ("tech ", "equip ", "counselor ")
OF_A_TECHNOLOGY = (PRICE, "area", "requires", "bonus", "unlocks", "effects")
OF_EQUIPMENT = (PRICE, "slot", "size", "gives")


def definitions(kinds: Sequence[Keepable[State]], state: State) -> "Definitions":
    things = {thing: dict(values) for thing, values in all_definitions(kinds, state).items()}
    for verb, names in (("tech", tree(state)), ("equip", own_equipment(state))):
        for name in names:
            is_both = name in tree(state) and name in own_equipment(state)
            if f"{verb} {name}" in things and not is_both:
                things[name] = things.pop(f"{verb} {name}") | things[name]
    return things


def adopt(kinds: Sequence[Keepable[State]], state: State, kept: "Kept") -> None:
    by_key = {kind.key: kind for kind in kinds if kind is not BOOK}
    for thing, values in kept.things.items():
        page, blaming = {}, partial(kept.blaming, thing)
        for typed, text in values.items():
            with blaming(typed):
                key = resolve(typed, [*by_key, *KEYS], "key", prefer=by_key)
            if text and (key in KEYS or (key == PRICE and not thing.lower().startswith(PAYING_LINES))):
                page[key] = text
            elif text:
                by_key[key].enter(state, Written(thing, {key: text}, blaming, is_kept=True))
        if page:
            BOOK.enter(state, Written(thing, page, blaming, is_kept=True))


def template(state: State) -> "Definitions":
    """Every name that the rulebook mentions, and every one that the table has met, with its keys left blank."""
    names, hulls = printed_names(), [unit.id for unit in units().values() if unit.kind == "hull"]
    researched = [name for player in state.players for name in player.techs]
    blanks: dict[str, tuple[str, ...]] = dict.fromkeys(AREAS, ("technologies",))
    blanks |= dict.fromkeys(hulls, ("slots",))
    blanks |= dict.fromkeys([*names.laws, *names.counselors, *names.cards, *names.ethnicities], ("effects",))
    blanks |= dict.fromkeys([*printed_equipment(), *own_equipment(state)], OF_EQUIPMENT)
    blanks |= dict.fromkeys(CHARACTERS, (PRICE,))
    blanks |= dict.fromkeys([*TECHNOLOGIES, *tree(state), *researched], OF_A_TECHNOLOGY)
    return {thing: dict.fromkeys(keys, "") for thing, keys in blanks.items()}


def guide() -> list[str]:
    rows = [*key_rows(), ("effects income 2 awe", "lasting effects; `show effects` lists them")]
    lines = [
        f'{key} = "{sample}"'.ljust(30) + meaning for text, meaning in rows for key, _, sample in [text.partition(" ")]
    ]
    return [
        "A blank value is yet to be entered, and `none` is known to be empty. Commas part a list. The keys:",
        *lines,
    ]
