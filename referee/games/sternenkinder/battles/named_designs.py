"""Lets the name of a blueprint stand for a unit in a battle. Elsewhere `words.UNIT` reads it as its hull."""

import re
from typing import Any

from referee.games.sternenkinder.battles.state import BattleState
from referee.language.names import fold

SPEED = r"(?: speed (?P<speed>\d+))?"
# One part of a list, with any count `before` or `after` it.
_PART = rf"(?P<before>\s*(?:\d+ ?[x×*]? +)?)(?P<name>.*?)(?: with (?P<items>.+?))?{SPEED}(?P<after>(?: [x×*] ?\d+)?\s*)"


def design_names(state: BattleState[Any] | None) -> list[str]:
    return list(state.named_designs()) if state else []


def expand_names(text: str, state: BattleState[Any] | None, *, items: bool, speed: bool = False) -> str:
    """A list of units with each blueprint's name replaced by its hull, and as asked, its items and speed."""
    designs = {fold(name): design for name, design in state.named_designs().items()} if state else {}

    def expanded(part: str) -> str:
        typed = re.fullmatch(_PART, part, re.IGNORECASE | re.DOTALL)
        design = typed and re.fullmatch(_PART, designs.get(fold(typed["name"]), ""))
        if not (typed and design and design["name"]):
            return part
        unit = design["name"]
        if fitted := " and ".join(filter(None, (design["items"] if items else "", typed["items"]))):
            unit += f" with {fitted}"
        if steps := typed["speed"] or (design["speed"] if speed else ""):
            unit += f" speed {steps}"
        return typed["before"] + unit + typed["after"]

    return ",".join(map(expanded, text.split(","))) if designs else text
