"""Saying how two states differ on the table."""

import re
from collections import Counter
from functools import lru_cache, partial
from typing import Any

import msgspec

from referee.engine.game import Figure, Game
from referee.engine.older_secrecy import unconcealed
from referee.engine.play import change
from referee.engine.remembering import only_reading
from referee.engine.visibility import EVERYONE, Guarded
from referee.english import counted, shown
from referee.language.keys import fields_of


def differences(game: Game[Any], before: Any, after: Any) -> list[str]:
    """What takes the table from one state to the other: `Bob 50 → 43`, `the row: remove Ram`."""
    kinds: list[type] = [type(before), type(after)]
    old, new = map(partial(_figures, game), kinds, map(msgspec.msgpack.encode, (before, after)))
    renamed = {was: now for was, now in zip(before.names, after.names, strict=False) if was != now}
    return [*(change("name", was, now) for was, now in renamed.items()), *unlike(_renamed(old, renamed), new)]


@lru_cache(maxsize=8)
def _figures(game: Game[Any], state_type: type, encoded: bytes) -> dict[str, Figure]:
    """Remembered by the state's content, since one change mostly begins where the last has ended."""
    state: Any = msgspec.msgpack.decode(encoded, type=state_type)
    with only_reading():
        return game.figures(state) | _options(game, state)


def _renamed(figures: dict[str, Figure], names: dict[str, str]) -> dict[str, Figure]:
    if not names:
        return figures
    anybody = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")

    def reworded(text: str) -> str:
        return anybody.sub(lambda found: names[found[0]], text)

    def of(figure: Figure) -> Figure:
        if isinstance(figure, list):
            return list(map(reworded, figure))
        return reworded(figure) if isinstance(figure, str) else figure

    return {reworded(label): of(figure) for label, figure in figures.items()}


def unlike(old: dict[str, Figure], new: dict[str, Figure]) -> list[str]:
    labels = (label for label in old | new if old.get(label) != new.get(label))
    found = (_difference(label, unconcealed(old.get(label)), unconcealed(new.get(label))) for label in labels)
    return list(filter(None, found))


def _options(game: Game[Any], state: Any) -> dict[str, Figure]:
    values = {name: getattr(state.options, key.attribute) for name, key in fields_of(game.options).items()}
    options = {f"Option {name}": shown(value) for name, value in (values | {"lenient": state.lenient}).items()}
    return {**options, "Out of the game": state.conceded}


def _difference(label: str, old: Figure | None, new: Figure | None) -> str:
    is_secret = any(isinstance(it, Guarded) and it.seen_by != EVERYONE for it in (old, new))
    old, new = (it.value if isinstance(it, Guarded) else it for it in (old, new))
    if is_secret:
        return f"{label} {new - old:+}" if isinstance(old, int) and isinstance(new, int) and old != new else ""
    if isinstance(old, list) or isinstance(new, list):
        had, has = (Counter(items if isinstance(items, list) else []) for items in (old, new))
        moves = [
            f"{verb} {counted(some.elements())}" for verb, some in (("remove", had - has), ("add", has - had)) if some
        ]
        return f"{label}: {'; '.join(moves)}" if moves else ""
    return change(label, shown(old), shown(new)) if shown(old) != shown(new) else ""
