"""The blanks of a card's form: what each takes, and asking for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from referee.engine.play import Play
from referee.engine.questions import ANSWERS, Question
from referee.errors import RefereeError, Refused
from referee.language.commands import Command
from referee.language.signature import Parts
from referee.language.slots import Name, Number, Slot, Words

Values = dict[str, int | str]
NONE = "none"
RULE = "own-cards"


class Flaw(Refused):
    """A value that is understood, but doesn't go with the others or with the table."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(RULE, text)
        self.key = key


def demand(holds: object, key: str, otherwise: str) -> None:
    if not holds:
        raise Flaw(key, otherwise)


class Blank(Struct, frozen=True):
    """One field of a card. Without a `default` it must be given, unless `applies` says that this card lacks it.

    Where it is `rare`, it has a default and is never asked for unless it is at fault.
    """

    key: str
    meaning: str
    slot: Slot[Any, None]
    example: str = ""
    choices: Sequence[str] = ()
    default: int | str | None = None
    applies: Callable[[Values], object] = lambda _: True
    otherwise: int | str = NONE
    rare: Callable[[Values], object] = lambda _: False

    @property
    def offered(self) -> Slot[Any]:
        """The slot with its own options. What is no number and has no `choices` may also be typed freely."""
        if self.choices or isinstance(self.slot, Number):
            return self.slot
        typed = Words[Any](self.meaning, self.example)
        return Parts("VALUE", value=self.slot.offering(lambda _: [self.slot, typed]))


def one_of(key: str, meaning: str, choices: Sequence[str]) -> Blank:
    return Blank(key, meaning, Name(key, choices), choices=choices)


class BlankQuestion(Question[int | str]):
    """Asks for one blank. `yes` keeps the value `held`, and `no` gives no answer."""

    verbs = ("choose", "yes", "no")
    anyone = True

    def __init__(self, play: Play[Any], name: str, blank: Blank, held: int | str | None) -> None:
        who, text = play.speaker or "Anyone", f"{name}: {blank.meaning}?"
        super().__init__(who, text, RULE)
        self.name, self.blank, self.held = name, blank, held

    def takes(self, play: Play[Any], command: Command) -> bool:
        """A value may begin like one of the game's verbs."""
        if command.verb in ANSWERS:
            return command.verb in ("choose", "no") or (command.verb == "yes" and self.held is not None)
        try:
            self.blank.slot.read(f"{command.verb} {command.arguments}".strip(), None)
        except RefereeError:
            return False
        return True

    def hear(self, play: Play[Any], command: Command) -> bool:
        if command.verb == "no":
            play.say(f"{self.name} is left as it was.")
            return True
        text = command.arguments if command.verb == "choose" else f"{command.verb} {command.arguments}".strip()
        self.answer = self.held if command.verb == "yes" else self.blank.slot.read(text, None)
        return True

    def answers(self, play: Play[Any]) -> list[str]:
        values = self.numbered(play) or [f"choose {self.blank.example}"]
        return [*values, "no"] if self.held is None else ["yes", *values, "no"]

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        return {"choose": self.blank.offered}

    def with_verb(self, play: Play[Any], text: str) -> list[str]:
        return [f"choose {text}"]

    def numbered(self, play: Play[Any]) -> list[str]:
        return [f"choose {choice}" for choice in self.blank.choices]

    def hint(self, play: Play[Any]) -> str:
        how = "A number or a word" if self.blank.choices else f"Type it like `{self.blank.example}`"
        keep = "" if self.held is None else f"; `y` keeps `{self.held}`"
        return f"{how}{keep}; `no` gives up"
