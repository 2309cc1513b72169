"""The options that settle how a battle is fought."""

import re
from typing import Annotated, Literal

from msgspec import structs

from referee.engine.state import Record
from referee.errors import Invalid
from referee.language.keys import Key
from referee.language.slots import Name, Number, Slot

LARGEST_MAP = 26


class MapSize(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        found = re.fullmatch(r"(\d{1,3}) ?[x×] ?(\d{1,3})", text.lower())
        if not found or not all(2 <= int(side) <= LARGEST_MAP for side in found.groups()):
            raise Invalid(f'"{text}" should be COLUMNSxROWS, such as 7x7, each from 2 to {LARGEST_MAP}.')
        return f"{int(found[1])}x{int(found[2])}"


_SWITCH = Name("value", ("on", "off"), aliases={"yes": "on", "no": "off"})


class Rules(Record, kw_only=True):
    """The house rules of a battle. They are options of a game, and keys of `battle` and `odds`."""

    battle_map: Annotated[str, Key("the battle map's columns and rows", MapSize())] = "7x7"
    zone: Annotated[int, Key("rows in each deployment zone", Number(1, LARGEST_MAP // 2))] = 2
    stern_arc: Annotated[Literal["narrow", "wide"], Key("a stern is one hex side, or the rear three")] = "narrow"
    evasion: Annotated[Literal["on", "off"], Key("whether evasion N is −N to hit", _SWITCH)] = "on"
    pd_reuse: Annotated[bool, Key("a weapon may both attack and parry in one round")] = False
    assign: Annotated[Literal["spread", "focus"], Key("how hits land in easy combat")] = "spread"
    bombard: Annotated[Literal["large", "all"], Key("large weapons bombard, or all but point defense")] = "large"

    def house_rules(self) -> "Rules":
        """These fields alone, without a subclass's."""
        return Rules(**{each.name: getattr(self, each.name) for each in structs.fields(Rules)})

    @property
    def columns(self) -> int:
        return int(self.battle_map.partition("x")[0])

    @property
    def rows(self) -> int:
        return int(self.battle_map.partition("x")[2])

    def check_map(self) -> None:
        self.battle_map = MapSize().read(self.battle_map, None)
        if not 0 < 2 * self.zone <= self.rows:
            raise Invalid(f"Two zones of {self.zone} rows don't fit a map of {self.rows} rows.")

    def restore_map(self, key: str) -> None:
        """Of a save, in which these rules have that key."""
        try:
            self.check_map()
        except Invalid as error:
            raise Invalid(f"state.{key}: {error}") from None


class BattleOptions(Rules, kw_only=True):
    skirmish: Annotated[
        Literal["no", "yes", "ground", "fast", "easy"], Key("only battles, starting with one of that kind")
    ] = "no"
    objectives: Annotated[
        Literal["markers", "units"],
        Key("whether special objectives move and fight on the battle map", guided="units", rare=True),
    ] = "markers"
