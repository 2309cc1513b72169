"""`define` for games of cards: one form, whose blanks are filled in on a line, by questions, or from a file."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from referee.engine.play import Play
from referee.engine.questions import ANSWERS, Question
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid, RefereeError, Refused
from referee.language.commands import Command
from referee.language.keys import split_keys
from referee.language.names import fitting, fold, near_misses, resolve
from referee.language.slots import Name, Slot

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

D = TypeVar("D", bound=Struct)
Values = dict[str, int | str]
LONGEST_NAME = 40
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
    """One field of a card. Without a `default` it must be given, unless `applies` says that this card lacks it."""

    key: str
    meaning: str
    slot: Slot[Any]
    example: str = ""
    choices: Sequence[str] = ()
    default: int | str | None = None
    applies: Callable[[Values], object] = lambda _: True
    otherwise: int | str = NONE


def one_of(key: str, meaning: str, choices: Sequence[str]) -> Blank:
    return Blank(key, meaning, Name(key, choices), choices=choices)


class Form(Slot[tuple[str, Values]], ABC, Generic[D]):
    """As a slot, it reads `NAME [KEY=VALUE]...`. The state lists its `record`s, each a name and the blanks' values, as
    `defined`. A card's name may not be one of `reserved`, nor hold one of `joining` as a word."""

    kind: str
    record: type[D]
    blanks: Sequence[Blank]
    joining: Collection[str] = ()

    @abstractmethod
    def names(self, state: Any) -> Iterable[str]:
        """Every card, printed or defined."""

    @abstractmethod
    def present(self, state: Any, name: str) -> D:
        """One of `names`, as it is played now."""

    @abstractmethod
    def reserved(self, state: Any) -> Iterable[str]: ...

    @abstractmethod
    def text(self, state: Any, name: str) -> str:
        """One of `names`, in English."""

    def check(self, card: D) -> None:
        """Raises a Flaw for a card that can't be played."""

    def check_table(self, state: Any, card: D) -> None:
        """Raises a Flaw for a change that the game can't take now."""

    def mend(self, play: Play[Any], card: D, old: D | None) -> None:
        """Brings the table in line with a card that has just been defined."""

    def read(self, text: str, state: Any) -> tuple[str, Values]:
        parts = split_keys(text)
        name = self.spelt(state, " ".join(part for part in parts if "=" not in part))
        values: Values = {}
        for key, _, typed in (part.partition("=") for part in parts if "=" in part):
            try:
                self._fill(values, key, typed.strip("\"'"))
            except Invalid as error:
                raise Invalid(f"{key}: {error}") from None
        return name, values

    def completions(self, start: str, state: Any) -> list[str]:
        return fitting(start, self.names(state)) or fitting(start, [f"{blank.key}=" for blank in self.blanks])

    def spelt(self, state: Any, name: str) -> str:
        """A known card's proper name, or a usable new one."""
        for known in self.names(state):
            if fold(known) == fold(name):
                return known
        if problem := self.unusable(state, name):
            raise Invalid(f'A {self.kind} can\'t be called "{name}": {problem}.')
        return " ".join(map(str.capitalize, name.split())) if name.islower() else name

    def unusable(self, state: Any, name: str) -> str:
        """Why a line could not name such a card. Empty if it could."""
        if mark := re.search(r'[,;:=|#"]', name):
            return f'"{mark[0]}" has its own meaning in a line'
        if re.search(r"^\d+( ?[x×*])?( |$)| [x×*] ?\d+( |$)", name, re.IGNORECASE):
            return "a list would read a count in it"
        if set(self.joining) & set(name.lower().split()) or fold(name) in ("", NONE, *map(fold, self.reserved(state))):
            return "a move would read it as something else"
        if len(name) > LONGEST_NAME or len(name.split()) > Name.most_words:
            return f"a name has at most {LONGEST_NAME} characters and {Name.most_words} words"
        return ""

    def _fill(self, values: Values, typed_key: str, text: str) -> None:
        blanks = {blank.key: blank for blank in self.blanks}
        key = resolve(typed_key, blanks, "key")
        if key in values:
            raise Invalid("it is given twice.")
        values[key] = blanks[key].slot.read(text, None)

    def values(self, card: D) -> Values:
        found = {blank.key: getattr(card, blank.key) for blank in self.blanks}
        return {blank.key: found[blank.key] for blank in self.blanks if blank.applies(found)}

    def _held(self, state: Any, name: str) -> Values:
        defaults = {blank.key: blank.default for blank in self.blanks if blank.default is not None}
        return defaults | (self.values(self.present(state, name)) if name in self.names(state) else {})

    def _made(self, name: str, held: Values, given: Values) -> D:
        values = held | given
        for blank in self.blanks:
            key = blank.key
            if blank.applies(values):
                demand(key in values, key, f"{name} needs {key}= ({blank.meaning}).")
            else:
                demand(given.get(key, blank.otherwise) == blank.otherwise, key, f"Such a {self.kind} has no {key}.")
                values[key] = blank.otherwise
        card = self.record(name=name, **values)
        self.check(card)
        return card

    def _store(self, state: Any, name: str, card: D) -> None:
        state.defined = [*(it for it in state.defined if it.name != name), card]

    def verbs(self, example: str, summary: str = "adds or corrects a card: NAME alone, or with KEY=VALUE") -> Verbs:
        """The game's `define`."""
        verbs = Verbs()
        declare = verbs.add("define CARD", summary, "aside", example=example, after_the_end=True, card=self)
        declare(lambda play, card: self.define(play, *card))
        return verbs

    def define(self, play: Play[Any], name: str, given: Values) -> None:
        """With nothing given, asks for every blank. Otherwise, only for those that a new card still lacks."""
        state, known = play.state, list(self.names(play.state))
        if name not in known and (near := fitting(name, known)[:3] or near_misses(name, known)):
            play.warn(f"This is a new {self.kind}, beside {joined(near)}. A correction takes the whole name.")
        card = self._filled_in(play, name, dict(given))
        if card is None:
            return
        old = self.present(state, name) if name in self.names(state) else None
        self._store(state, name, card)
        play.say(self.text(state, name))
        if old:
            play.say(f"This replaces the {name} that the referee knew, for this game.")
        self.mend(play, card, old)

    def _filled_in(self, play: Play[Any], name: str, given: Values) -> D | None:
        """After any question, a flaw has its blank asked again, so that the other answers are not lost."""
        held, everything, asked = self._held(play.state, name), not given, False

        def ask(blank: Blank) -> bool:
            answer = play.ask(_Field(play, name, blank, (held | given).get(blank.key)))
            if answer is not None:
                given[blank.key] = answer
            return answer is not None

        for blank in self.blanks:
            if blank.applies(held | given) and (everything or blank.key not in held | given):
                asked = True
                if not ask(blank):
                    return None
        while True:
            try:
                card = self._made(name, held, given)
                self.check_table(play.state, card)
            except Flaw as flaw:
                if not asked:
                    raise
                play.warn(str(flaw))
                if not ask(next(blank for blank in self.blanks if blank.key == flaw.key)):
                    return None
            else:
                return card

    def describe(self, state: Any, name: str) -> str:
        own = any(card.name == name for card in state.defined)
        return self.text(state, name).removeprefix(name).lstrip(": ") if own else ""

    def definitions(self, state: Any) -> "Definitions":
        return {card.name: self.values(card) for card in state.defined}

    def adopt(self, state: Any, kept: "Kept") -> None:
        """A table that corrects a printed card needs only the keys that differ."""
        for thing, typed in kept.things.items():
            given: Values = {}
            for key, text in typed.items():
                with kept.blaming(thing, key):
                    self._fill(given, key, text)
            with kept.blaming(thing):
                name = self.spelt(state, thing)
                if any(card.name == name for card in state.defined):
                    raise Invalid("it is given twice.")
            try:
                card = self._made(name, self._held(state, name), given)
                self.check_table(state, card)
            except Flaw as flaw:
                with kept.blaming(thing, flaw.key):
                    raise
            self._store(state, name, card)

    def restore(self, state: Any) -> None:
        """Reads the definitions of an edited save as if they were typed."""
        saved, state.defined, sound = state.defined, [], {}
        for index, card in enumerate(saved):
            key, given = "name", Values()
            try:
                name = self.spelt(state, card.name)
                for key, value in self.values(card).items():
                    self._fill(given, key, str(value))
                sound[fold(name)] = self._made(name, {}, given)
            except RefereeError as error:
                raise Invalid(f"state.defined[{index}].{getattr(error, 'key', key)}: {error}") from None
        state.defined = list(sound.values())


class _Field(Question[int | str]):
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

    def with_verb(self, play: Play[Any], text: str) -> list[str]:
        return [f"choose {text}"]

    def numbered(self, play: Play[Any]) -> list[str]:
        return [f"choose {choice}" for choice in self.blank.choices]

    def hint(self, play: Play[Any]) -> str:
        how = "A number or a word" if self.blank.choices else f"Type it like `{self.blank.example}`"
        keep = "" if self.held is None else f"; `y` keeps `{self.held}`"
        return f"{how}{keep}; `no` gives up"
