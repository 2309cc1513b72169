"""Asking a rule's requirements outside any line, so that a slot's options needn't restate them."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from referee.engine.play import Play
from referee.engine.state import S, clone
from referee.errors import Refused


class _Rehearsal(Play[S]):
    """It has no table to ask, and no dice."""

    def _beyond_requirements(self, *_: object) -> NoReturn:
        raise TypeError("Requirements don't ask, roll or break a seal.")

    def ask(self, question: object) -> NoReturn:
        self._beyond_requirements()

    def ask_all(self, questions: Sequence[object]) -> NoReturn:
        self._beyond_requirements()

    def drop_question(self) -> NoReturn:
        self._beyond_requirements()

    def give_up(self) -> NoReturn:
        self._beyond_requirements()

    def may_read(self, seen_by: object, owner: str | None) -> NoReturn:
        self._beyond_requirements()

    def roll(self, count: int, sides: int) -> NoReturn:
        self._beyond_requirements()


def rehearsed(state: S, procedure: Callable[[Play[S]], object]) -> S:
    """A copy of the state after a procedure that neither asks nor rolls."""
    play = _Rehearsal(clone(state))
    procedure(play)
    return play.state


def would_allow(state: S, speaker: str, requirements: Callable[[Play[S]], object]) -> bool:
    """Whether the speaker would get through those requirements. If they change the state, pass a `clone` of it."""
    play = _Rehearsal(state)
    play.speaker = speaker
    try:
        requirements(play)
    except Refused:
        return False
    return True
