"""Who is likely to win a battle: the one at hand, or one between units that a question names."""

from collections.abc import Sequence
from math import prod
from typing import Any

from referee.blocks import Block, Line
from referee.errors import RefereeError
from referee.games.sternenkinder.battles.calculators import CALCULATORS
from referee.games.sternenkinder.battles.keys import SIDES
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.model.state import State
from referee.language.keys import build, read_keys

# The most states of damage for which exact odds come without a wait.
QUICK = {"easy": 20_000, "ground": 5000, "fast": 300}
_ODDS = {it.name: it for it in CALCULATORS if it.family == "odds"}


def quick_odds(state: State, mode: str, names: Sequence[str], given: dict[str, Any] | None = None) -> str:
    """For the battle at hand, unless sides are `given`. Empty where the sum would keep the table waiting."""
    odds = _ODDS[mode]
    assert odds.fill
    keys = odds.fill(state, given or {}) | (given or {})
    if prod(it.shield + it.armor + it.hull + 1 for side in SIDES for it in keys[side]) > QUICK[mode]:
        return ""
    value = odds.run(build(odds.keys, keys)).value
    if value["method"] != "exact":
        return ""
    how = "Fought to the end without the map" if mode == "fast" else "Fought to the end"
    return f"{how}, {names[0]} wins {_percent(value['attacker'])}, {names[1]} {_percent(value['defender'])}."


def _percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def chances(state: State, sides: Sequence[str]) -> list[Block]:
    """Between the `sides` if they are units, or else in the battle at hand."""
    in_space = "easy" if state.easy else "fast"
    for mode in (in_space, "ground") if len(sides) == len(SIDES) else ():
        lists = [side.replace(" and ", ", ") for side in sides]
        try:
            given = read_keys(_ODDS[mode].keys, [f"{key}={it}" for key, it in zip(SIDES, lists, strict=True)], state)
        except RefereeError:
            continue
        line = f'odds {mode} "{lists[0]}" "{lists[1]}"'
        return [_told(quick_odds(state, mode, ("the attacker", "the defender"), given), line)]
    battle = ongoing(state)
    if sides and not battle:
        return []
    if battle and battle.attacker.active and battle.defender.active:
        mode = battle.mode.replace("space", "fast")
        return [_told(quick_odds(state, mode, (battle.attacker.player, battle.defender.player)), f"odds {mode}")]
    example = "2 fleet against 1 fleet" if state.easy else "2 corvettes against a destroyer"
    return [Line(f"Name the units of both sides, as in `what are the odds of {example}`.")]


def _told(verdict: str, line: str) -> Line:
    return Line(f"{verdict} `{line}` says what that assumes." if verdict else f"`{line}` works that out.")
