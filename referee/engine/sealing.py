"""Sealed entry: some players answer unseen, and all is revealed together. At one keyboard they go round.

    bids = opened(play, [Sealed(name, "Your bid?", "auction", Number(), form="A number") for name in bidders])

Until the last has answered, the answers are only in the interrupted line, so no view of the state can show them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from referee.engine.play import Play, Unforeseeable
from referee.engine.questions import Question
from referee.engine.visibility import OWNER, Visibility
from referee.errors import Invalid, Refused
from referee.language.commands import Command
from referee.language.cursor import Cursor
from referee.language.names import fold
from referee.language.slots import Number, Offer, Slot

T = TypeVar("T")
STAYING_OUT = ("none", "no", "pass", "abstain", "-")


class Bid(Slot[int | None, object]):
    """An amount, or None for staying out. 0 is a bid."""

    def read(self, text: str, state: object) -> int | None:
        return None if (fold(text) or text) in STAYING_OUT else Number().read(text, state)

    def options(self, at: Cursor[object]) -> Iterable[Offer]:
        return [STAYING_OUT[0], Number()]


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
        super().__init__(who, text, rule, seen_by=OWNER, topic="sealed")
        self.slot, self.form, self.options, self.samples, self.check = slot, form, options, samples, check
        self.entry: T
        self.overruled: list[Refused] = []  # told only with the entry, as they would hint at it

    def is_open(self, play: Play[Any]) -> bool:
        return self.who not in play.state.conceded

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
    return {question.who: question.entry for question in asked if question.who not in play.state.conceded}


def opened(play: Play[Any], questions: Sequence[Sealed[T]]) -> dict[str, T]:
    """Each player's entry, for the caller to announce at once."""
    entries = collected(play, questions)
    break_seal(play, *entries)
    play.overruled += [refusal for question in questions for refusal in question.overruled]
    return entries


def break_seal(play: Play[Any], *owners: str, seen_by: Visibility = OWNER, of: str = "sealed entries") -> None:
    """Call this before anything depends on those players' secrets; with none named, on anybody's.

    `check`, `moves` and the status bar get no further, unless their seat may see them all.
    """
    if not all(play.may_read(seen_by, owner) for owner in owners or [None]):
        raise Unforeseeable(f"Allowed so far. What follows depends on {of}.")
