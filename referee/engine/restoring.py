"""Checking the names in a state that a person may have edited."""

from collections.abc import Collection, Iterable

from referee.errors import Invalid
from referee.language.names import UnknownName, fold


def known(name: str, names: Collection[str], kind: str, key: str) -> str:
    """The name in its proper spelling. `key` says where in the state it stands."""
    if name in names:
        return name
    for proper in names:
        if fold(proper) == fold(name):
            return proper
    raise Invalid(f"state.{key}: {UnknownName(name, kind, names)}")


def all_known(found: Iterable[str], names: Collection[str], kind: str, key: str) -> list[str]:
    return [known(name, names, kind, key) for name in found]


def insist_saved(holds: object, key: str, otherwise: str) -> None:
    """Turns down a save in which that key can't be as it is."""
    if not holds:
        raise Invalid(f"state.{key}: {otherwise}")


sound = insist_saved  # its earlier name, which added games may use
