"""Asking for one die, for what happened at the table, or for one field of a form."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from referee.engine.questions import Choice, Numbers, Question, Roll
from referee.errors import Invalid
from referee.games.galactic_senate.model.state import Senate
from referee.language.commands import Command
from referee.language.slots import Number, Slot

T = TypeVar("T")
D10 = 10
MOST_FACES_LISTED = 20


class OpenChoice(Choice[T]):
    """What happened at the table. `form` says how to answer, as the options may be only samples.

    With `listed`, all the options are numbered, legal or not, so that the list gives no job away.
    """

    def __init__(self, *question: Any, listed: bool = False, **settings: Any) -> None:
        super().__init__(*question, **settings)
        self.listed = listed

    def answers(self, play: Senate) -> Iterator[str]:
        return iter(self.numbered(play)) if self.listed else super().answers(play)

    def numbered(self, play: Senate) -> list[str]:
        return [f"choose {option}" for option in self.options()] if self.listed else []

    def hint(self, play: Senate) -> str:
        return self.form


class Field(OpenChoice[T]):
    """Takes whatever its slot can read and its `check` allows, so the options are only samples.

    `no` declines it. `on_skip` is the line that `skip` stands for, where the field can wait.
    """

    def __init__(
        self, *question: Any, check: Callable[[T], object] = lambda _: None, on_skip: str = "", **settings: Any
    ) -> None:
        super().__init__(*question, check=check, optional=True, gives_way=False, **settings)
        self.on_skip = on_skip

    def is_open(self, play: Senate) -> bool:
        return True

    def with_verb(self, play: Senate, text: str) -> list[str]:
        if text.lower() != "skip":
            return super().with_verb(play, text)
        if not self.on_skip:
            raise Invalid(f"The {self.topic} can't be skipped. Give it, or stop with `no`.")
        return [self.on_skip]


class Prompt(Question[T]):
    """Asks for something that can also be typed as a move, or later. So any move passes over it without a word.

    `enter` takes the answer into the state at once, and may refuse it. `no` and `skip` call `on_skip`.
    """

    verbs = ("choose", "no")

    def __init__(
        self,
        who: str,
        text: str,
        rule: str,
        slot: Slot[T],
        enter: Callable[[T], object],
        *,
        is_wanted: Callable[[], object],
        on_skip: Callable[[], object],
        form: str,
        **settings: Any,
    ) -> None:
        super().__init__(who, text, rule, optional=True, **settings)
        self.slot, self.enter, self.is_wanted, self.on_skip, self.form = slot, enter, is_wanted, on_skip, form
        self.gave_way = False

    def is_open(self, play: Senate) -> bool:
        return self.who not in play.state.conceded and bool(self.is_wanted())

    def hear(self, play: Senate, command: Command) -> bool:
        if command.verb == "no":
            self.on_skip()
        elif not command.arguments:
            raise Invalid("Choose what?")
        else:
            self.enter(self.slot.read(command.arguments, play.state))
        return True

    def declined(self, play: Senate) -> None:
        self.gave_way = True

    def answers(self, play: Senate) -> list[str]:
        return []

    def slots(self, play: Senate) -> Mapping[str, Slot[Any]]:
        return {"choose": self.slot}

    def with_verb(self, play: Senate, text: str) -> list[str]:
        return ["no"] if text.lower() in ("skip", "later") else [f"choose {text}"]

    def hint(self, play: Senate) -> str:
        return self.form


class _Tens(Numbers):
    """A d10 shows its 10 as 0."""

    def read(self, text: str, state: object) -> list[int]:
        return [die or D10 for die in super().read(text, state)]


class _Die(Roll[int]):
    def __init__(self, who: str, text: str, rule: str, sides: int, stands: Callable[[], bool]) -> None:
        super().__init__(who, text, rule, 1, range(1, sides + 1), _Tens() if sides == D10 else Numbers(), topic="dice")
        self.stands = stands

    def is_open(self, play: Senate) -> bool:
        return self.stands() and super().is_open(play)

    def declined(self, play: Senate) -> None:
        play.give_up()

    def slots(self, play: Senate) -> Mapping[str, Slot[Any]]:
        sides = len(self.faces)
        return super().slots(play) if sides <= MOST_FACES_LISTED else {"dice": Number(1, sides)}


def roll_while(play: Senate, who: str, text: str, rule: str, sides: int, stands: Callable[[], bool]) -> int | None:
    """One die, or None if a correction has changed what it was to be rolled for."""
    dice = play.ask(_Die(who, text, rule, sides, stands))
    return dice[0] if dice else None


def volley(play: Senate, who: str, text: str, rule: str, count: int, sides: int, on_no: str = "") -> list[int] | None:
    """Several dice. With `on_no`, the player may decline to roll."""
    faces, slot = range(1, sides + 1), _Tens() if sides == D10 else Numbers()
    return play.ask(
        Roll[int](who, text, rule, count, faces, slot, optional=bool(on_no), gives_way=False, on_no=on_no, topic="dice")
    )


def roll_d10(play: Senate, who: str, text: str, rule: str) -> int:
    return roll_while(play, who, text, rule, D10, lambda: True) or play.give_up()
