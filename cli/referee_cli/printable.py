"""Text that the terminal can show, and that can't steer it."""

import sys

from referee.render import cells

_ASCII = {"→": "->", "↔": "<->", "»": ">>", "…": "...", "−": "-", "×": "x", "█": "#", "·": "-"}
_CONTROLS = (range(0x20), range(0x7F, 0xA0), range(0x2028, 0x202F), range(0x2066, 0x206A))  # the last two reorder text
_DEFUSED = {code: "?" for codes in _CONTROLS for code in codes}


def printable(text: str) -> str:
    """A letter that the terminal lacks becomes a `?` for each of its cells, so that columns stay in line."""
    text = text.translate(_DEFUSED)
    if can_show(text):
        return text
    return "".join(it if can_show(it) else _ASCII.get(it) or "?" * cells.width(it) for it in text)


def can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def fitted(text: str, width: int) -> str:
    """One printable line, cut short if it is too wide."""
    text = printable(text)
    return text if cells.width(text) <= width else f"{cells.cut(text, width - 3)}..."
