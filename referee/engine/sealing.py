"""Sealed entry: some players answer unseen, and all is revealed together. At one keyboard they go round.

    bids = opened(play, [Sealed(name, "Your bid?", "auction", Number(), form="A number") for name in bidders])

Until the last has answered, the answers are only in the interrupted line, so no view of the state can show them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from referee.engine.play import Play
from referee.engine.questions import Question
from referee.engine.run import Unforeseeable
from referee.errors import Invalid, Refused
from referee.language.commands import Command
from referee.language.slots import Slot

T = TypeVar("T")


class Sealed(Question[T]):
    """One player's entry, answered with `choose` or bare, and read by `slot`.

    `form` says how to answer. `options` are answers that anybody may know to be legal: they serve `moves` and
    completion, and are listed by number unless they are only `samples`. `check` holds the requirements and changes
    nothing. Its messages must not quote the answer.
    """

    verbs = ("choose",)

    def __init__(
        self,
        who: str,
        text: str,
        rule: str,
        slot: Slot[T],
        *,
        form: str,
        options: Sequence[str] = (),
        samples: bool = False,
        check: Callable[[T], object] | None = None,
    ) -> None:
        super().__init__(who, text, rule, secret=True, topic="sealed")
        self.slot, self.form, self.options, self.samples, self.check = slot, form, options, samples, check
        self.entry: T
        self.overruled: list[Refused] = []  # told only with the entry, as they would hint at it

    def hear(self, play: Play[Any], command: Command) -> bool:
        play.insist(play.speaker in (None, self.who), "out-of-turn", f"No entry is wanted from {play.speaker} now.")
        try:
            self.entry = self.slot.read(command.arguments, play.state)
        except Invalid:  # its message would quote the entry
            raise Invalid("That entry is not understood, so nothing is sealed yet.") from None
        told = len(play.overruled)
        if self.check:
            self.check(self.entry)
        self.overruled, play.overruled[told:] = play.overruled[told:], []
        play.say(f"{self.who}'s entry is sealed.")
        return True

    def declined(self, play: Play[Any]) -> None:
        play.give_up()

    def answers(self, play: Play[Any]) -> list[str]:
        return [f"choose {option}" for option in self.options]

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        return {"choose": self.slot}

    def numbered(self, play: Play[Any]) -> list[str]:
        return [] if self.samples else self.answers(play)

    def hint(self, play: Play[Any]) -> str:
        return self.form


def collected(play: Play[Any], questions: Iterable[Sealed[T]]) -> dict[str, T]:
    """Each player's entry, for a game that keeps them as secrets of its state. Forcing an action drops them all."""
    asked = list(questions)
    play.ask_all(asked)
    return {question.who: question.entry for question in asked}


def opened(play: Play[Any], questions: Sequence[Sealed[T]]) -> dict[str, T]:
    """Each player's entry, for the caller to announce at once."""
    entries = collected(play, questions)
    break_seal(play)
    play.overruled += [refusal for question in questions for refusal in question.overruled]
    return entries


def break_seal(play: Play[Any]) -> None:
    """Call this before anything depends on a sealed entry. `check`, `moves` and the status bar get no further."""
    try:
        play.roll(0, 1)  # a trial stops at the referee's dice, even at none of them
    except Unforeseeable:
        raise Unforeseeable("Allowed so far. What follows depends on sealed entries.") from None
