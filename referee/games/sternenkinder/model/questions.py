"""The kinds of question that several chapters ask."""

from collections.abc import Iterable
from typing import Any, TypeVar

from referee.engine.questions import Choice, Confirm
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import any_time
from referee.language.slots import Slot

T = TypeVar("T")


class Field(Choice[T]):
    """Takes whatever its slot reads. The options are numbered, unless the `form` is to be shown instead."""

    anyone = True

    def numbered(self, play: Stern) -> list[str]:
        return super().numbered(play) if len(list(self.options())) > 1 else []

    def hint(self, play: Stern) -> str:
        return self.form or super().hint(play)


def ask_field(
    play: Stern,
    text: str,
    slot: Slot[T],
    options: Iterable[str],
    form: str = "",
    rule: str = "defining",
    *,
    required: bool = False,
) -> T:
    """For what is in the book that we lack. `no` gives up the line, as the rules may allow no answer."""
    settings: dict[str, Any] = {"optional": not required, "gives_way": False, "on_no": "The line is given up."}
    answer = play.ask(Field(any_time(play).name, text, rule, slot, lambda: options, check=bool, form=form, **settings))
    return play.give_up() if answer is None else answer


class TablesChoice(Choice[T]):
    anyone = True


class TablesBallot(Confirm):
    anyone = True


def is_news(state: State, topic: str) -> bool:
    """True the first time in a game, for what is said only once."""
    if topic in state.told:
        return False
    state.told.append(topic)
    return True
