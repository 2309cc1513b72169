"""What the calculators share: their keys' slots, their layout, and filling in from a game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Line
from referee.engine.state import PLAYER_NAME
from referee.engine.sums import Result, Sum, working
from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_senate.inputs.gaps import Gaps, meaning
from referee.games.galactic_senate.model.state import Player, State
from referee.language.keys import Key
from referee.language.slots import Number, Slot
from referee.reply import Term

Fill = Callable[[State, dict[str, Any]], dict[str, Any]]


class Counts(Slot[list[int], object]):
    """`2 1 2`, with or without commas."""

    def __init__(self, each: Number) -> None:
        self.each = each

    def read(self, text: str, state: object) -> list[int]:
        return [self.each.read(word, state) for word in text.replace(",", " ").split() if word not in ("-", "none")]


class _AtTheTable(Slot[str, State | None]):
    def read(self, text: str, state: State | None) -> str:
        if state is None:
            raise Invalid("this needs a game. Type the sum at the table, or give its figures.")
        return PLAYER_NAME.read(text, state)


class OfAPlayer(Struct, kw_only=True):
    player: Annotated[str, Key("at the table: whose figures fill in the rest", _AtTheTable())] = ""


def answer(verdict: str, value: dict[str, Any], *sums: tuple[str, Sum], notes: Iterable[Term] = ()) -> Result:
    """The verdict, then each named sum with its total, then lines that add up to nothing."""
    loose = list(notes)
    grids = [working(it.terms, (name, it.total)) for name, it in sums] + ([working(loose)] if loose else [])
    return Result(value, [Line(verdict, "heading"), *grids], [*(term for _, it in sums for term in it.terms), *loose])


def player_meant(state: State, given: Mapping[str, Any]) -> Player:
    return state.player(given.get("player") or state.turn)


def from_the_table(**keys: Callable[[Gaps, Player], object]) -> Fill:
    """Fills each key that was not given. One that rests on a missing figure is not taken to be 0."""

    def fill(state: State, given: dict[str, Any]) -> dict[str, Any]:
        gaps, player = Gaps(state), player_meant(state, given)
        filled = {key: value(gaps, player) for key, value in keys.items() if key not in given}
        if gaps.missing:
            lacking = joined(meaning(*it) for it in gaps.missing)
            raise Invalid(f"This game doesn't know {lacking} yet. `define` that, or give the sum's keys.")
        return filled

    return fill
