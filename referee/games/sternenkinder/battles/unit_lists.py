"""Reading a blueprint, or a whole side of them, as it is typed."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Self

from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, Arena, Blueprint, blueprint, suits
from referee.games.sternenkinder.battles.items import FIGURES, TECHNOLOGIES, read_items
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.battles.named_designs import design_names, expand_names
from referee.games.sternenkinder.battles.state import BattleState, battle_of
from referee.games.sternenkinder.battles.unit_steps import At, Entry, Stock, any_units, unit_steps
from referee.games.sternenkinder.data.units import Unit, find_unit, units, weapons
from referee.language.names import UnknownName, fitting
from referee.language.slots import ListOf, Offer, Slot, T

_ARENAS = {"space": "battles of ships", "ground": "ground battles", "easy": "easy combat"}


def _joined_up(text: str) -> str:
    """`hull x2` is a keyword, and no count."""
    return re.sub(r"\b(hull|shield)(?: damage)? [x×](\d)", r"\1-x\2", text, flags=re.IGNORECASE)


class _FromStock(Slot[T, BattleState[Any] | None]):
    """Offers any units, or only those `among` a stock."""

    def options(self, at: At) -> list[Offer]:
        return self._steps(at, any_units())

    def among(self, stock: Callable[[At], Stock]) -> Self:
        return self.offering(lambda at: self._steps(at, stock(at)))

    @abstractmethod
    def _steps(self, at: At, stock: Stock) -> list[Offer]: ...


class BlueprintName(_FromStock[Blueprint]):
    """`UNIT [with ITEM and ITEM...]`, among the units that suit the arena. Without one, it is that of the battle."""

    def __init__(self, arena: Arena | None = None) -> None:
        self.arena = arena

    def arena_in(self, state: BattleState[Any] | None) -> Arena:
        if self.arena:
            return self.arena
        assert state, "only a table has a battle"
        return battle_of(state).arena

    def read(self, text: str, state: BattleState[Any] | None) -> Blueprint:
        arena, text = self.arena_in(state), _joined_up(expand_names(text, state, items=True))
        name, *fitted = re.split(r"\s+with\b\s*", text.strip(), maxsplit=1, flags=re.IGNORECASE)
        if fitted == [""]:
            read_items("")
        return blueprint(_suitable(name, arena).id, "".join(fitted), arena)

    def completions(self, start: str, state: BattleState[Any] | None) -> list[str]:
        arena = self.arena_in(state)
        hulls = fitting(start, [unit.id for unit in units().values() if suits(unit, arena)])
        items = [*FIGURES, *TECHNOLOGIES] if arena == "easy" else [*weapons(), *FIGURES, *keywords()]
        return [*fitting(start, design_names(state)), *(hulls or fitting(start, items))]

    def _steps(self, at: At, stock: Stock) -> list[Offer]:
        arena = self.arena_in(at.state)
        return [unit_steps(_suited(stock, arena), easy=arena == "easy")]


def _suited(stock: Stock, arena: Arena) -> Stock:
    return {key: count for key, count in stock.items() if suits(units()[key], arena)}


def _suitable(name: str, arena: Arena) -> Unit:
    among = [unit for unit in units().values() if suits(unit, arena)]
    try:
        return find_unit(name, among, prefer=[unit.id for unit in among if unit.kind == "easy"])
    except UnknownName as error:
        if others := fitting(name, units()):
            raise Invalid(f"{units()[others[0]].name} takes no part in {_ARENAS[arena]}.") from None
        raise error from None


class UnitList(_FromStock[list[Blueprint]]):
    """A side: `2 k1, cruiser with torpedo`, or `none`. No more are offered than there is `room` for."""

    def __init__(self, arena: Arena | None = None, room: Callable[[At], int] = lambda _: MOST_UNITS) -> None:
        self.unit, self.room = BlueprintName(arena), room
        self.list = ListOf(self.unit, may_be_empty=True)

    def read(self, text: str, state: BattleState[Any] | None) -> list[Blueprint]:
        if crowd := re.search(r"(?:^|,) *([1-9]\d{3,}) ", text):
            raise Invalid(f"{crowd[1]} units are too many: a side has {MOST_UNITS} at most.")
        side = self.list.read(_joined_up(text), state)
        if len(side) > MOST_UNITS:
            raise Invalid(f"That side has {len(side)} units, and the most is {MOST_UNITS}.")
        return side

    def completions(self, start: str, state: BattleState[Any] | None) -> list[str]:
        return self.list.completions(start, state)

    def _steps(self, at: At, stock: Stock) -> list[Offer]:
        def hulls_in(text: str) -> list[str]:
            return [design.unit.id for design in self.read(text, at.state)]

        arena = self.unit.arena_in(at.state)
        entry = Entry(hulls_in, _suited(stock, arena), easy=arena == "easy", room=self.room(at))
        return [ListOf(entry, counts=False, may_be_empty=True)]
