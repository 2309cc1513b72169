"""A card's effects as they are typed: words of a game's vocabulary, each perhaps with an amount."""

from collections.abc import Iterable, Mapping

from referee.errors import Invalid
from referee.language.names import resolve


def read_effects(text: str, counted: Mapping[str, bool], most: int) -> list[tuple[str, int]]:
    """`slip, draw 2` or `slip, 2 draw`. `counted` has each word, and whether it takes an amount from 1 to `most`."""
    steps = []
    for part in filter(None, map(str.strip, text.split(","))):
        amounts = [word for word in part.split() if word.lstrip("+").isdecimal()]
        typed = " ".join(word for word in part.split() if word not in amounts)
        word = resolve(typed, counted, "effect", hint=f"The words are {', '.join(counted)}.")
        if len(amounts) != counted[word] or not all(1 <= int(it[:9]) <= most for it in amounts):
            raise Invalid(f'"{part}" should read `{word}{f" N`, with N from 1 to {most}" if counted[word] else "`"}.')
        steps.append((word, int(amounts[0]) if amounts else 0))
    return steps


def effects_text(steps: Iterable[tuple[str, int]], between: str = ", ") -> str:
    return between.join(f"{word} {amount}" if amount else word for word, amount in steps)
