"""A sum is a value with its working. The game, `calc` and `why` share the function that makes it."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from referee.blocks import Block, Grid
from referee.engine.older_secrecy import with_secret
from referee.engine.visibility import EVERYONE, Visibility
from referee.reply import Term


class Sum(Struct, frozen=True):
    terms: list[Term]

    @property
    def total(self) -> int:
        return round(sum(term.amount for term in self.terms))


def working(terms: Iterable[Term], total: tuple[str, int] | None = None) -> Grid:
    """The lines of a sum, each with its rule."""
    rows: list[tuple[str | int, ...]] = [(_amount(term.amount), f"{term.label} ({term.rule})") for term in terms]
    return Grid([*rows, (total[1], f"= {total[0]}")] if total else rows)


def _amount(amount: float) -> str | int:
    return amount if isinstance(amount, int) else f"{amount:.3f}"


class Result(Struct, frozen=True):
    """What a calculator gives: named results for scripts, what people see, and the lines of its sum."""

    value: dict[str, Any]
    blocks: list[Block]
    working: list[Term] = []


Family = Literal["calc", "odds", "battle"]


class Calculator(Struct, frozen=True):
    """One `calc`, `odds` or `battle`. `run` gets the Struct `keys`, filled in.

    At the table, `fill(state, given)` supplies the keys that were not given. `seen_by` says who may see its
    figures: those typed, and those filled in for the player that the key `player` names.
    The `positional` keys may be given in that order without their names. `without` names keys of a shared Struct that
    this one doesn't take.
    """

    family: Family
    name: str
    summary: str
    keys: type[Struct]
    run: Callable[[Any], Result]
    fill: Callable[[Any, dict[str, Any]], dict[str, Any]] | None = None
    secret: bool = False
    positional: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    seen_by: Visibility = EVERYONE

    def __post_init__(self) -> None:
        force_setattr(self, "seen_by", with_secret(self.seen_by, self.secret))
