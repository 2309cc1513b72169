"""Asking the table for the figures that a sum needs and the sheet lacks."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from referee.engine.questions import Question
from referee.games.galactic_senate.inputs.gaps import OF_TECHS, Gaps, figures_of, meaning
from referee.games.galactic_senate.model.state import Senate, State
from referee.language.commands import Command
from referee.language.cursor import Cursor
from referee.language.slots import Offer, Slot, Text

T = TypeVar("T")


class Define(Question[T]):
    """Holds a line until `define` has supplied all that its sum needs. The answer is the sum."""

    anyone = True

    def __init__(self, who: str, sum: Callable[[Gaps], T]) -> None:
        super().__init__(who, self._wording, "gaps", topic="define")
        self.sum = sum
        self.missing: list[tuple[str, str]] = []

    def _wording(self) -> str:
        more = f" ({len(self.missing) - 1} more to come)" if len(self.missing) > 1 else ""
        return f"The sheet doesn't give {meaning(*self.missing[0])}. What does your game say?{more}"

    def is_open(self, play: Senate) -> bool:
        gaps = Gaps(play.state)
        self.answer, self.missing = self.sum(gaps), gaps.missing
        return bool(self.missing)

    def hear(self, play: Senate, command: Command) -> bool:
        return False  # it takes no answer: `define` is an aside

    def declined(self, play: Senate) -> None:
        play.give_up()

    def answers(self, play: Senate) -> Iterable[str]:
        return []  # any example would be an invented figure

    def slots(self, play: Senate) -> Mapping[str, Slot[Any]]:
        def offers(at: Cursor[State]) -> list[Offer]:
            knows_the_tech = at.private and at.player == self.who
            thing, key = self.missing[0]
            return [figures_of([thing], only=key)] if key not in OF_TECHS or knows_the_tech else []

        return {"define": Text().offering(offers)}

    def with_verb(self, play: Senate, text: str) -> list[str]:
        thing, key = self.missing[0]
        return [] if "=" in text else [f"define {thing} {key}={text}"]

    def hint(self, play: Senate) -> str:
        lines: dict[str, str] = {}
        for thing, key in self.missing:
            shown = "TECH" if key in OF_TECHS else thing
            lines[shown] = f"{lines.get(shown, f'define {shown}')} {key}={'SHARE' if key == 'share' else 'N'}"
        bare = "A fraction, or `majority`" if self.missing[0][1] == "share" else "A number"
        at_once = f"; or all at once, `{'; '.join(lines.values())}`" if len(self.missing) > 1 else ""
        return f"{bare}{at_once}; or `undo`"


def worked_out(play: Senate, sum: Callable[[Gaps], T]) -> T:
    """The sum, once the table has supplied each figure that it needs."""
    answer = play.ask(Define(play.speaker or play.state.turn, sum))
    assert answer is not None
    return answer


def gap_value(play: Senate, thing: str, key: str) -> int:
    return worked_out(play, lambda gaps: gaps(thing, key))
