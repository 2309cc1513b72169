"""The sets, editions and formats of a game, whose entries stand back while they are neither in use nor asked about."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct

from referee.components import read_data
from referee.lookup.entries import RuleEntry


class Variant(Struct, frozen=True, forbid_unknown_fields=True):
    """A question names it with one of its `words`. It owns the `entries`, whose ids may end in `*`, and the `sections`.

    While it is in use, `changes` gives for an entry of its own the base game's entries that this one goes before.
    """

    words: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    changes: dict[str, tuple[str, ...]] = {}

    def owns(self, entry: RuleEntry) -> bool:
        return entry.section in self.sections or any(_fits(entry.id, pattern) for pattern in self.entries)

    def is_named_in(self, words: Sequence[str]) -> bool:
        said = f" {' '.join(words)} "
        return any(f" {phrase} " in said or f" {phrase}s " in said for phrase in self.words)


class Scope:
    """Which variants count for one question."""

    def __init__(self, variants: dict[str, Variant], in_use: Collection[str], words: Sequence[str]) -> None:
        self._in_use = [it for name, it in variants.items() if name in in_use]
        self._live = [it for name, it in variants.items() if name in in_use or it.is_named_in(words)]
        self._all = list(variants.values())

    def leaves_out(self, entry: RuleEntry) -> bool:
        return any(it.owns(entry) for it in self._all) and not any(it.owns(entry) for it in self._live)

    def changes_to(self, entry: RuleEntry) -> list[str]:
        """The ids of the entries that say what is different about this one at this table."""
        return [own for it in self._in_use for own, changed in it.changes.items() if entry.id in changed]


def read_variants(folder: Path) -> dict[str, Variant]:
    return read_data(folder, "variants", dict[str, Variant]) if (folder / "variants.toml").is_file() else {}


def _fits(entry_id: str, pattern: str) -> bool:
    return entry_id.startswith(pattern[:-1]) if pattern.endswith("*") else entry_id == pattern
