"""Secrecy is declared in one way: `seen_by` says who may see a path, a verb's arguments, an answer, a sum or a figure.

    paths.value("PLAYER.vp", ..., seen_by=OWNER.when(lambda state, player: state.vp_hidden))
    verbs.add("home PLANET [PEOPLE]", ..., seen_by=OWNER.only("PEOPLE", instead="(jobs secret)"))

A viewer is a player's seat, or None for the host, whose screen everybody can see.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")
SECRET = "(secret)"
ONLOOKER = ""  # a viewer who is neither the host nor any player


class Audience(Enum):
    EVERYONE = auto()
    OWNER_AND_HOST = auto()  # it would give a secret away to another seat, but one keyboard can't play without it
    OWNER = auto()  # the host gets it only by asking for it, on a screen that clears itself


class Visibility(Struct, frozen=True):
    """`part` is the one capital of the usage or pattern that is kept from others. `instead` stands in the log."""

    audience: Audience
    condition: Callable[..., object] | None = None
    part: str = ""
    instead: str = ""

    def when(self, condition: Callable[..., object], instead: str = "") -> "Visibility":
        """Everyone sees it unless the condition holds. That gets the state, and then what the capitals name."""
        return replace(self, condition=condition, instead=instead or self.instead)

    def only(self, part: str, instead: str = "") -> "Visibility":
        """Of a verb's arguments, the others are public. Of a path, that part of its name is as secret as its value."""
        return replace(self, part=part, instead=instead or self.instead)

    def given(self, state: object, *named: object) -> "Visibility":
        """As it stands now, for those things."""
        return self if self.condition is None or self.condition(state, *named) else EVERYONE

    def allows(self, viewer: str | None, owner: str | None) -> bool:
        if self.audience is Audience.EVERYONE:
            return True
        return self.audience is Audience.OWNER_AND_HOST if viewer is None else viewer == owner

    @property
    def is_secret(self) -> bool:
        """Whether it stays off the shared screen, and out of the log and the prompt's history."""
        return self.audience is Audience.OWNER


EVERYONE = Visibility(Audience.EVERYONE)
OWNER_AND_HOST = Visibility(Audience.OWNER_AND_HOST)
OWNER = Visibility(Audience.OWNER)


class Guarded(Struct, Generic[T], frozen=True):
    """A figure or a piece of advice, with who may see it. Of a secret figure, everybody sees by how much it changes."""

    value: T
    seen_by: Visibility
    owner: str | None = None
