"""The earlier ways to declare a secret, which added games may use, in terms of `visibility`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from referee.engine.state import S
from referee.engine.visibility import OWNER, Guarded, Visibility
from referee.language.commands import Command

T = TypeVar("T")
OlderSecret = bool | Callable[[Any], object] | None


def with_secret(seen_by: Visibility, secret: OlderSecret) -> Visibility:
    """`secret=True` of a verb, question or calculator, and `secret=CONDITION` of a path."""
    if callable(secret):
        return OWNER.when(lambda state, *_: secret(state))
    return OWNER if secret else seen_by


class Concealed(int):
    """`Guarded(n, OWNER)`."""


def unconcealed(figure: T) -> T | Guarded[int]:
    return Guarded(int(figure), OWNER) if isinstance(figure, Concealed) else figure


class Redacting(Generic[S]):
    def redacted(self, state: S, command: Command) -> str:
        """`seen_by=OWNER.only(PART)`: the command's arguments as others may read them."""
        return command.arguments
