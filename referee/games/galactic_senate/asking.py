"""Asking for one die, or for what happened at the table."""

from typing import Any, TypeVar

from referee.engine.questions import Choice, Numbers, Roll
from referee.games.galactic_senate.state import Senate, State

T = TypeVar("T")
D10 = 10


class Report(Choice[T]):
    """A choice whose options are only samples, or would give jobs away. `form` is shown in their place."""

    def numbered(self, play: Any) -> list[str]:
        return []

    def hint(self, play: Any) -> str:
        return self.form


class _Tens(Numbers):
    """A d10 shows its 10 as 0."""

    def read(self, text: str, state: State) -> list[int]:
        return [die or D10 for die in super().read(text, state)]


def roll(play: Senate, who: str, text: str, rule: str, sides: int) -> int:
    slot = _Tens() if sides == D10 else Numbers()
    dice = play.ask(Roll(who, text, rule, 1, range(1, sides + 1), slot, topic="dice"))
    return dice[0] if dice else play.give_up()
