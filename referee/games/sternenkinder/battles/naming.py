"""Naming a battle's units and their weapons in a line, and finding who is speaking."""

import re
from collections.abc import Callable
from typing import Any

from referee.errors import Invalid, Refused
from referee.games.sternenkinder.battles.named_designs import design_names, expand_names
from referee.games.sternenkinder.battles.state import (
    Battle,
    BattleState,
    Combatant,
    Fighting,
    Mode,
    Role,
    Side,
    battle_of,
    ongoing,
)
from referee.games.sternenkinder.battles.weapons import Weapon
from referee.games.sternenkinder.data.units import weapons
from referee.language.cursor import Cursor
from referee.language.names import AmbiguousName, UnknownName, fitting, fold, resolve
from referee.language.slots import Misfit, Slot


class UnitId(Slot[Combatant, BattleState[Any]]):
    """`red1`, or with `by_type` also `k1`, if only one of those is left."""

    most_words = 3

    def __init__(self, *, by_type: bool) -> None:
        self.by_type = by_type

    def read(self, text: str, state: BattleState[Any]) -> Combatant:
        if self.by_type:
            text = expand_names(text, state, items=False)
        units: list[Combatant] = state.battle.units if state.battle else []
        if found := [unit for unit in units if unit.id == fold(text)]:
            return found[0]
        unknown = UnknownName(text, "unit in this battle", [unit.id for unit in units])
        if re.fullmatch(r"(red|blue)\d+", fold(text)):
            raise unknown
        if not self.by_type:
            raise Misfit(f'"{text}" is no unit of a battle, such as red1.')
        present = [unit for unit in units if unit.present]
        kinds = fitting(text, [unit.type for unit in present])
        found = [it for it in present if fold(it.type) == fold(text)] or [it for it in present if it.type in kinds]
        found = found or [unit for unit in present if unit.id.startswith(fold(text))]
        if len(found) > 1:
            raise AmbiguousName(text, [unit.id for unit in found])
        if not found or not fold(text):
            raise unknown
        return found[0]

    def completions(self, start: str, state: BattleState[Any]) -> list[str]:
        present = [unit.id for unit in state.battle.units if unit.present] if state.battle else []
        return fitting(start, [*design_names(state), *present] if self.by_type else present)


class WeaponName(Slot[str, BattleState[Any] | None]):
    """A weapon's id. Those of the `bearer` are tried first, so that `torpedo` finds its `macro-torpedo`."""

    most_words = 6

    def __init__(self, bearer: Callable[[Any], Combatant | None]) -> None:
        self.bearer = bearer

    def _own(self, state: BattleState[Any] | None) -> list[str]:
        unit = self.bearer(state)
        return [weapon.id for weapon in unit.design.arms] if unit else []

    def read(self, text: str, state: BattleState[Any] | None) -> str:
        own, names = self._own(state), {weapon.name: key for key, weapon in weapons().items()}
        try:
            return resolve(text, own, "weapon", aliases={name: key for name, key in names.items() if key in own})
        except UnknownName as error:
            try:
                return resolve(text, weapons(), "weapon", aliases=names)
            except Invalid:
                raise error from None

    def completions(self, start: str, state: BattleState[Any] | None) -> list[str]:
        return fitting(start, self._own(state))


UNIT = UnitId(by_type=True)


def unit_where(holds: Callable[[Combatant, Cursor[BattleState[Any]]], object]) -> UnitId:
    """Offers those of the units present."""
    return UNIT.offering(lambda at: [it.id for it in battle_of(at.state).units if it.present and holds(it, at)])


def weapon_of(unit: Combatant, key: str) -> Weapon:
    for weapon in unit.design.arms:
        if weapon.id == key:
            return weapon
    carried = ", ".join(weapon.id for weapon in unit.design.arms) or "no weapon"
    raise Refused("attack-action", f"{unit} has no {key}. It carries {carried}.")


def during(*modes: Mode) -> Callable[[BattleState[Any]], bool]:
    """For a verb's `when`: a battle is being set up or fought, in one of those modes or in any."""
    return lambda state: bool((battle := ongoing(state)) and (not modes or battle.mode in modes))


def to_act(battle: Battle) -> str:
    """The owner of the unit on turn, or else the attacker."""
    return battle.owner(battle.current) if battle.current else battle.attacker.commander


def speaking_side(play: Fighting) -> Role:
    battle = battle_of(play.state)
    name = play.speaker or to_act(battle)
    if role := battle.role_of(name):
        return role
    raise Refused("battle-setup", f"{name} has no part in this battle.")


def speaking_party(play: Fighting) -> tuple[Side, str]:
    """The speaker's side, and whose units of it the line is about."""
    battle = battle_of(play.state)
    side = battle.side(speaking_side(play))
    return side, side.party(play.speaker or to_act(battle))


def in_setup(play: Fighting, doing: str) -> Battle:
    battle = battle_of(play.state)
    play.require(battle.stage == "setup", "battle-setup", f"The fighting has begun, so it is too late to {doing}.")
    return battle


def on_turn(play: Fighting) -> tuple[Battle, Combatant]:
    """For a line that acts with the unit on turn."""
    battle = battle_of(play.state)
    unit = battle.current
    if unit is None:
        easy = battle.mode == "easy" and battle.stage == "combat"
        why = "Easy combat has no turns: `fire` plays a round." if easy else "`end` must first close the setup."
        raise Refused("easy-combat" if easy else "battle-setup", why)
    play.require_turn(battle.owner(unit))
    battle.begun = battle.turn.begun = True
    return battle, unit


def current(state: BattleState[Any]) -> Combatant | None:
    return battle_of(state).current if state.battle else None
