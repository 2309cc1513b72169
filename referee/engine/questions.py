"""The usual kinds of question for `play.ask`: a choice, a yes or no, and a roll."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from referee.engine.play import Play, Question
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.language.commands import Command
from referee.language.slots import Face, ListOf, Number, Slot, Words

__all__ = ["ANSWERS", "Choice", "Confirm", "Numbers", "Question", "Roll", "numbered_dice"]

T = TypeVar("T")
ANSWERS = frozenset({"choose", "yes", "no", "dice", "roll"})
MOST_OPTIONS_SHOWN = 6
MOST_NUMBERED = 9


class Choice(Question[T]):
    """Answered with `choose`, which `slot` reads.

    `options` gives answers as they would be typed. With `check`, which holds the requirements and changes nothing,
    they are only candidates; without it, nothing else is legal. With `take_sole`, a lone legal one is taken unasked.
    `form` shows the answer's shape where the options are too many to list.
    """

    verbs: tuple[str, ...] = ("choose",)

    def __init__(
        self,
        who: str,
        text: str | Callable[[], str],
        rule: str,
        slot: Slot[T],
        options: Callable[[], Iterable[str]],
        *,
        check: Callable[[T], object] | None = None,
        take_sole: bool = False,
        form: str = "",
        **settings: Any,
    ) -> None:
        super().__init__(who, text, rule, **settings)
        self.slot, self.options, self.check, self.take_sole, self.form = slot, options, check, take_sole, form

    def legal(self, play: Play[Any]) -> Iterator[str]:
        seen = set()
        for option in self.options():
            if option not in seen and (not self.check or play.allows(self.check, self.slot.read(option, play.state))):
                seen.add(option)
                yield option

    def is_open(self, play: Play[Any]) -> bool:
        legal = list(islice(self.legal(play), 2))
        if self.take_sole and len(legal) == 1:
            self.answer = self.slot.read(legal[0], play.state)
            return False
        return bool(legal)

    def hear(self, play: Play[Any], command: Command) -> bool:
        if not command.arguments:
            raise Invalid("Choose what?")
        answer = self.slot.read(command.arguments, play.state)
        if self.check:
            self.check(answer)
        elif not any(self.slot.read(option, play.state) == answer for option in self.options()):
            raise Refused(self.rule, f'"{command.arguments}" is not one of the choices.')
        self.answer = answer
        return True

    def answers(self, play: Play[Any]) -> Iterator[str]:
        return (f"choose {option}" for option in self.legal(play))

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        return {"choose": self.slot if self.check else self.slot.offering(lambda _: self.options())}

    def numbered(self, play: Play[Any]) -> list[str]:
        """Not where the options are many, are themselves numbers, or are samples of a list."""
        legal = list(islice(self.legal(play), MOST_NUMBERED + 1))
        if len(legal) > MOST_NUMBERED or any(option.isdecimal() or "," in option for option in legal):
            return []
        return [f"choose {option}" for option in legal]

    def hint(self, play: Play[Any]) -> str:
        if numbered := self.numbered(play):
            return f"A number, or `choose {self.form}`" if self.form else f"A number, or a name as in `{numbered[0]}`"
        legal = list(islice(self.legal(play), MOST_OPTIONS_SHOWN + 1))
        if self.form and (len(legal) > MOST_OPTIONS_SHOWN or any("," in option for option in legal)):
            return f"`choose {self.form}`, such as `choose {legal[0]}`"
        more = " | …" if len(legal) > MOST_OPTIONS_SHOWN else ""
        return f"`choose {' | '.join(legal[:MOST_OPTIONS_SHOWN])}{more}`"


class Confirm(Question[bool]):
    """Answered with `yes`, or declined."""

    verbs = ("yes",)

    def __init__(self, who: str, text: str | Callable[[], str], rule: str, **settings: Any) -> None:
        super().__init__(who, text, rule, optional=True, **settings)

    def hear(self, play: Play[Any], command: Command) -> bool:
        self.answer = True
        return True

    def answers(self, play: Play[Any]) -> list[str]:
        return ["yes"]


class Numbers(Slot[list[int], object]):
    """Dice as typed: `6 2 5`."""

    def read(self, text: str, state: object) -> list[int]:
        return [Number().read(word, state) for word in text.replace(",", " ").split()]


class Roll(Question[list[T]]):
    """`count` dice with those `faces`, answered with `dice` or `roll`.

    Too few leave the rest asked for. More carry on to the same action's next rolls.
    """

    verbs: tuple[str, ...] = ("dice", "roll")

    def __init__(
        self,
        who: str,
        text: str | Callable[[], str],
        rule: str,
        count: int,
        faces: Sequence[T],
        slot: Slot[list[T]],
        **settings: Any,
    ) -> None:
        super().__init__(who, text, rule, **settings)
        self.count, self.faces, self.slot = count, faces, slot

    def is_open(self, play: Play[Any]) -> bool:
        if len(play.spare_dice) < self.count:
            return True
        self.answer, play.spare_dice[:] = play.spare_dice[: self.count], play.spare_dice[self.count :]
        self._require_faces(play, self.answer)
        return False

    def hear(self, play: Play[Any], command: Command) -> bool:
        missing = self.count - len(play.spare_dice)
        if command.verb == "roll":
            dice = [self.faces[side - 1] for side in play.roll(missing, len(self.faces))]
            play.rolled += map(str, dice)
            play.say(f"The referee rolls {' '.join(map(str, dice))}.")
        elif command.arguments:
            dice = self.slot.read(command.arguments, play.state)
            self._require_faces(play, dice[:missing])
        else:
            raise Invalid(f"Say what the dice show: {self.hint(play)}.")
        play.spare_dice += dice
        return False

    def _require_faces(self, play: Play[Any], dice: list[T]) -> None:
        for die in dice:
            play.insist(die in self.faces, "dice", f"This die has {len(self.faces)} sides, and none shows {die}.")

    def answers(self, play: Play[Any]) -> list[str]:
        return ["roll"]

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        missing, faces = self.count - len(play.spare_dice), list(dict.fromkeys(map(str, self.faces)))
        further = Words[Any]("a die for the next roll", faces[0], most_words=1)
        die = Face[Any](faces).offering(lambda at: faces if len(at.items) < missing else [further])
        return {"dice": self.slot.offering(lambda _: [ListOf(die, counts=False, parted_by=" ")])}

    def hint(self, play: Play[Any]) -> str:
        missing = self.count - len(play.spare_dice)
        example = " ".join(str(self.faces[(5 * index - 1) % len(self.faces)]) for index in range(min(missing, 8)))
        wanted = plural(missing, "more die", "more dice") if play.spare_dice else plural(missing, "die", "dice")
        return f"{wanted}, like `dice {example}{' …' if missing > 8 else ''}`; or `roll`"


def numbered_dice(who: str, text: str, rule: str, count: int, sides: int = 6, **settings: Any) -> Roll[int]:
    return Roll(who, text, rule, count, range(1, sides + 1), Numbers(), **settings)
