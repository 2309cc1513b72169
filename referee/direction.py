"""The invisible characters that change the direction in which the following text is read."""

import re

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
UNFIT_FOR_A_NAME = "it holds an invisible character that changes the direction of the text"
_CONTROL = f"[{CONTROLS}]"
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def steers(text: str) -> bool:
    return not text.isascii() and re.search(_CONTROL, text) is not None


def isolated(text: str) -> str:
    """The text with each such character's effect confined to its own word."""
    if not steers(text):
        return text
    return re.sub(r"\S+", lambda it: f"\u2068{it[0].translate(_ISOLATES)}\u2069" if steers(it[0]) else it[0], text)
