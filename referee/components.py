"""Reading a rulebook's TOML files: cards, units, tables and the like."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

import referee_rulebooks

T = TypeVar("T")
RULEBOOKS = Path(referee_rulebooks.__file__).parent


def read_data(game: str | Path, name: str, shape: type[T]) -> T:
    """The file `name`.toml of a rulebook, which is given by its game's id or by its folder."""
    table: Any = tomli.loads((RULEBOOKS / game / f"{name}.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table, shape)
