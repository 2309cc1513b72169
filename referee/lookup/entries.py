"""A game's rule entries, read from its folder of TOML files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from referee.components import RULEBOOKS, read_data
from referee.reply import Hit

COMMON = "common"


class RuleEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One answer, in our own words.

    `section` is the printed heading, `asks` the ways players put the question (searched, never shown), `see` the
    ids of related entries, and `phases` when it matters most. A `ruling` is our reading where the print is unclear,
    and a `gap` is on a component or in a book that we lack. `noun` is what the rules call a component, such as `base`.
    """

    id: str
    title: str
    text: str
    section: str
    kind: Literal["rule", "ruling", "component", "gap", "referee"] = "rule"
    asks: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    phases: tuple[str, ...] = ()
    noun: str = ""

    @property
    def wording(self) -> str:
        return f"Our ruling: {self.text}" if self.kind == "ruling" else self.text

    def hit(self) -> Hit:
        return Hit(self.id, self.title, self.wording, self.section)


Entry = RuleEntry  # its earlier name, which added games may use


class _Chapter(Struct, forbid_unknown_fields=True):
    entry: list[RuleEntry]


def read_entries(game: str | Path, folder: str = "rules") -> list[RuleEntry]:
    """The entries of every file in that folder of the game's."""
    files = sorted((RULEBOOKS / game / folder).glob("*.toml"))
    return [entry for file in files for entry in read_data(game, f"{folder}/{file.stem}", _Chapter).entry]


def whole_rulebook(game: str | Path, made: Iterable[RuleEntry]) -> list[RuleEntry]:
    """The written entries, those `made` from the game's data and the referee's own, with all their ways of asking.

    The files in the `asks` folder list those by entry id.
    """
    entries = [*read_entries(game), *made, *read_entries(COMMON)]
    asks: dict[str, tuple[str, ...]] = {entry.id: entry.asks for entry in entries}
    for file in sorted((RULEBOOKS / game / "asks").glob("*.toml")):
        for entry_id, more in read_data(game, f"asks/{file.stem}", dict[str, tuple[str, ...]]).items():
            asks[entry_id] += more
    return [msgspec.structs.replace(entry, asks=asks[entry.id]) for entry in entries]
