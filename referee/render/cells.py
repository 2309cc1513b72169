"""Measuring text in the cells of a fixed-width font, where `李` takes two and a combining accent none."""

import re

# Latin letters, and the referee's own signs. wcwidth is slow to load, and isn't needed for them.
_ONE_CELL_EACH = re.compile(r"[\x00-\u02ff→↔…−█]*")


def _is_simple(text: str) -> bool:
    return text.isascii() or _ONE_CELL_EACH.fullmatch(text) is not None


def width(text: str) -> int:
    """A control character counts as the one cell of the sign that is shown in its place."""
    if _is_simple(text):
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text))


def cut(text: str, most: int) -> str:
    """As much of the text's start as fits."""
    if _is_simple(text):
        return text[:most]
    from wcwidth import iter_graphemes

    kept = ""
    for letter in iter_graphemes(text):
        if width(kept + letter) > most:
            break
        kept += letter
    return kept


def left(text: str, size: int) -> str:
    return text + " " * (size - width(text))


def right(text: str, size: int) -> str:
    return " " * (size - width(text)) + text


def centred(text: str, size: int, fill: str = " ") -> str:
    """Exactly `size` cells, with the text cut if need be."""
    text = cut(text, size)
    spare = size - width(text)
    before = (spare + size % 2) // 2
    return fill * before + text + fill * (spare - before)


def wrapped(text: str, most: int) -> list[str]:
    if _is_simple(text):
        import textwrap

        return textwrap.wrap(text, most, break_on_hyphens=False)
    import wcwidth

    return wcwidth.wrap(text, most, break_on_hyphens=False)
