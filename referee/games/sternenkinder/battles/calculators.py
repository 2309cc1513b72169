"""`referee battle` and `referee odds`, mode by mode. What answers them is imported when it is asked."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from referee.engine.sums import Calculator, Result
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.keys import FOR_BATTLES, FOR_ODDS, MODES, SIDES
from referee.games.sternenkinder.battles.state import BattleState, Combatant, ongoing


def _fight(mode: str, keys: Any) -> Result:
    from referee.games.sternenkinder.battles.fighting import answer

    return answer(mode, keys)


def _odds(mode: str, keys: Any) -> Result:
    from referee.games.sternenkinder.battles.odds.report import answer

    return answer(mode, keys)


def _from_the_table(mode: str) -> Callable[[BattleState[Any], dict[str, Any]], dict[str, Any]]:
    """The house rules, and where no side is named, the two of the battle in hand, with their damage."""

    def fill(state: BattleState[Any], given: dict[str, Any]) -> dict[str, Any]:
        filled: dict[str, Any] = structs.asdict(state.options.house_rules())
        battle = ongoing(state)
        if battle and mode == battle.mode.replace("space", "fast") and not given.keys() & SIDES:
            sides = (battle.attacker, battle.defender)
            filled |= {name: [_as_left(unit) for unit in side.active] for name, side in zip(SIDES, sides, strict=True)}
        return filled

    return fill


def _as_left(unit: Combatant) -> Blueprint:
    design, names = unit.design, ("shield", "armor", "hull", "evasion")
    changed = [f"{name} {getattr(unit, name)}" for name in names if getattr(unit, name) != getattr(design, name)]
    if unit.arena == "easy" and unit.hull != design.hull:
        changed.append("protection 0")
    return design.refitted(" and ".join(changed))


CALCULATORS = (
    *(
        Calculator("battle", mode, summary, keys, partial(_fight, mode), positional=SIDES, without=FOR_ODDS)
        for mode, (keys, summary) in MODES.items()
    ),
    *(
        Calculator(
            "odds",
            mode,
            summary,
            keys,
            partial(_odds, mode),
            _from_the_table(mode),
            positional=SIDES,
            without=FOR_BATTLES,
        )
        for mode, (keys, summary) in MODES.items()
    ),
)
