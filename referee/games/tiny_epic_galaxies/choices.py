"""This game's `choose` questions. A lone legal answer is taken unasked."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from referee.engine.questions import Choice
from referee.english import joined
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.arguments import PlanetName
from referee.games.tiny_epic_galaxies.state import Galaxies, State
from referee.language.slots import ListOf, Slot

T = TypeVar("T")
A = TypeVar("A")


def choose(
    play: Galaxies,
    who: str,
    text: str,
    rule: str,
    slot: Slot[A, State],
    options: Callable[[], Sequence[T]],
    otherwise: str | Callable[[A], str],
    *,
    means: Callable[[A, T], object] = operator.eq,
    label: Callable[[T], str] = str,
    **settings: Any,
) -> T | None:
    """The option that the answer `means`, or None if there is none to choose. `otherwise` refuses a wrong answer.

    A list is built by its own slot, and any other answer from the options.
    """

    def labels() -> Iterator[str]:
        return map(label, options())

    def meant(answer: A) -> T:
        found = [option for option in options() if means(answer, option)]
        if len(found) > 1:
            raise Invalid(f"That could be {joined(map(label, found), 'or')}.")
        if not found:
            play.insist(False, rule, otherwise if isinstance(otherwise, str) else otherwise(answer))
        return found[0]

    settings.setdefault("take_sole", True)
    if not isinstance(slot, ListOf):
        slot = slot.offering(lambda _: labels())
    answer = play.ask(Choice(play.state.answering_for(who), text, rule, slot, labels, check=meant, **settings))
    return None if answer is None else meant(answer)


def choose_planet(
    play: Galaxies,
    who: str,
    text: str,
    rule: str,
    options: Callable[[], Sequence[str]],
    otherwise: str | Callable[[str], str],
    **settings: Any,
) -> str | None:
    return choose(play, who, text, rule, PlanetName(lambda _: options()), options, otherwise, **settings)
