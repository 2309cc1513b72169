"""Numbers, lists and values in words."""

from collections import Counter
from collections.abc import Iterable, Sequence


def percent(chance: float) -> str:
    """A chance for people. Only certainty reads 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def counted(names: Iterable[str], empty: str = "none") -> str:
    """`3 Scout, Viper`, which the table language reads back."""
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in Counter(names).items()) or empty


def joined(words: Iterable[str], last: str = "and") -> str:
    """`Ann, Bob and Cy`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def victory(winners: Sequence[str]) -> str:
    return f"{joined(winners)} {'wins' if len(winners) == 1 else 'win'}!"


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def shown(value: object) -> str:
    """A path's value, or a sum's result, for people."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return counted(map(str, value))
    if isinstance(value, float):
        return f"{value:.4g}"
    return "none" if value in (None, "") else str(value)


def as_label(word: str) -> str:
    """`energy` gives "Energy", and `vp` "VP"."""
    return word.upper() if len(word) < 3 else word.capitalize()
