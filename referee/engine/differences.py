"""Saying how two states differ on the table."""

from collections import Counter
from typing import Any

from referee.engine.game import Figure, Game
from referee.engine.play import change
from referee.engine.remembering import only_reading
from referee.english import counted, shown
from referee.language.keys import fields_of


class Concealed(int):
    """A figure whose changes everyone sees, though its value is secret."""


def differences(game: Game[Any], before: Any, after: Any) -> list[str]:
    """What takes the table from one state to the other: `Bob 50 → 43`, `the row: remove Ram`."""
    with only_reading():
        return unlike(*(game.figures(state) | _options(game, state) for state in (before, after)))


def unlike(old: dict[str, Figure], new: dict[str, Figure]) -> list[str]:
    found = (_difference(label, old.get(label), new.get(label)) for label in old | new)
    return list(filter(None, found))


def _options(game: Game[Any], state: Any) -> dict[str, Figure]:
    values = {name: getattr(state.options, key.attribute) for name, key in fields_of(game.options).items()}
    return {f"Option {name}": shown(value) for name, value in (values | {"lenient": state.lenient}).items()}


def _difference(label: str, old: Figure | None, new: Figure | None) -> str:
    if isinstance(old, list) or isinstance(new, list):
        had, has = (Counter(items if isinstance(items, list) else []) for items in (old, new))
        moves = [
            f"{verb} {counted(some.elements())}" for verb, some in (("remove", had - has), ("add", has - had)) if some
        ]
        return f"{label}: {'; '.join(moves)}" if moves else ""
    if isinstance(old, int) and isinstance(new, int) and Concealed in (type(old), type(new)):
        return f"{label} {new - old:+}" if old != new else ""
    return change(label, shown(old), shown(new)) if shown(old) != shown(new) else ""
