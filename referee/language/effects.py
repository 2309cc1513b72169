"""The one grammar of effects: each is `WORD ARGUMENTS`, and commas part those of a list.

A game declares each word once, in a `Vocabulary`: its form, its English and what it does. Its printed cards and its
`define` lines are both read with that.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import Struct

from referee.english import plural
from referee.errors import Invalid
from referee.language.names import resolve
from referee.language.signature import Parts, Signature
from referee.language.slots import ListOf, Misfit, Number, Slot, Text

D = TypeVar("D")
Argument = Slot[Any, None]


class Word(Struct, Generic[D], frozen=True):
    """`english` is a template of the arguments. `does` is whatever the game needs to play the word, and `see` a rule
    entry that says more. With `takes_rest`, its argument runs to the end of a list, commas and all.
    `shown` stands in for a signature that players would not understand."""

    name: str
    signature: Signature
    english: str
    does: D
    see: str = ""
    takes_rest: bool = False
    shown: str = ""

    @property
    def usage(self) -> str:
        return f"{self.name} {self.shown or self.signature.text}".strip()

    def read(self, arguments: str) -> "Effect[D]":
        try:
            return Effect(self, self.signature.read(arguments, None))
        except Misfit:
            raise self._misread(f"{self.name} {arguments}") from None

    def read_aloud(self, text: str, amounts: list[str]) -> "Effect[D]":
        """Only a word that takes nothing but an amount can be told from the amounts alone."""
        if self.signature.text not in ("", "N", "[N]"):
            raise self._misread(text)
        return self.read(" ".join(amounts))

    def _misread(self, typed: str) -> Invalid:
        return Invalid(f'"{typed.strip()}" should read `{self.usage}`.')


class Effect(Struct, Generic[D], frozen=True):
    """A word with its arguments read. As text, it is spelt out in full."""

    word: Word[D]
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        return " ".join([self.name, *map(str, self.arguments.values())])

    @property
    def name(self) -> str:
        return self.word.name

    @property
    def does(self) -> D:
        return self.word.does

    @property
    def amount(self) -> int:
        """The argument N, or 0 for a word without one."""
        return int(self.arguments.get("n", 0))

    def english(self, **more: object) -> str:
        """Beside the arguments and `more`, the template may use `{cards}` for N cards."""
        return self.word.english.format_map({**self.arguments, "cards": plural(self.amount, "card"), **more})


class Vocabulary(dict[str, Word[D]]):
    """A game's words by name, starting with those of its `chapters`. `slots` read the capitals of their forms.

    A complaint calls a word a `kind`, and ends with the `hint`, or else with all the words. An abbreviation is tried
    on those in `prefer` first.
    """

    def __init__(
        self,
        kind: str,
        slots: Mapping[str, Argument],
        *chapters: Mapping[str, Word[D]],
        hint: str = "",
        prefer: Iterable[str] = (),
    ) -> None:
        super().__init__(item for chapter in chapters for item in chapter.items())
        self.kind, self.slots, self.hint, self.prefer = kind, slots, hint, tuple(prefer)

    def declare(
        self,
        usage: str,
        english: str,
        does: D,
        *,
        see: str = "",
        takes_rest: bool = False,
        shown: str = "",
        **slots: Argument,
    ) -> None:
        """`usage` is the word and its signature, such as `gain N RES`. `slots` are for this word alone."""
        name, _, form = usage.partition(" ")
        self[name] = Word(name, Signature(form, {**self.slots, **slots}), english, does, see, takes_rest, shown)

    def word(self, typed: str) -> Word[D]:
        if typed in self:
            return self[typed]
        hint = self.hint or f"The words are {', '.join(self)}."
        return self[resolve(typed, self, self.kind, prefer=self.prefer, hint=hint)]

    def read(self, text: str) -> Effect[D]:
        """`gain-vp 2`, or as it is said aloud, with spaces in the word and its amount anywhere: `gain 2 vp`."""
        first, *rest = parts = text.split() or [""]
        amounts = [part for part in parts if part.removeprefix("+").isdecimal()]
        aloud = " ".join(part for part in parts if part not in amounts)
        if first in amounts:
            return self.word(aloud).read_aloud(text, amounts)
        try:
            return self.word(first).read(" ".join(rest))
        except Invalid:
            word = None if aloud == first else self._known(aloud)
            if word is None:
                raise
        return word.read_aloud(text, amounts)

    def read_list(self, text: str) -> tuple[Effect[D], ...]:
        effects: list[Effect[D]] = []
        parts = text.split(",")
        for index, part in enumerate(parts):
            if not part.strip():
                continue
            first = part.split()[0]
            if (word := self._known(first)) and word.takes_rest:
                rest = ",".join(parts[index:]).strip().removeprefix(first)
                return (*effects, word.read(rest.strip(" ,")))
            effects.append(self.read(part))
        return tuple(effects)

    def _known(self, typed: str) -> Word[D] | None:
        with suppress(Invalid):
            return self.word(typed)
        return None


def written(effects: Iterable[Effect[D]], between: str = ", ") -> str:
    """A list, as `read_list` takes it."""
    return between.join(map(str, effects))


def any_of(words: Iterable[Word[D]]) -> Slot[str]:
    """As an option: one of these words, with its arguments."""
    forms = [Parts(f"{word.name} {word.signature.text}", **word.signature.slots) for word in words]
    return Text[Any]().offering(lambda _: forms)


def list_of(words: Iterable[Word[D]]) -> ListOf[str]:
    """As an option: a list of these words, as `read_list` takes it."""
    return ListOf(any_of(words), counts=False)


def usages(words: Iterable[Word[D]]) -> str:
    return ", ".join(word.usage for word in words)


# The earlier interface, which added games may use. It has only words with an amount, and words without.


def read_effects(text: str, counted: Mapping[str, bool], most: int) -> list[tuple[str, int]]:
    """`counted` has each word, and whether it takes an amount from 1 to `most`."""
    vocabulary = Vocabulary[None]("effect", {"n": Number(1, most)})
    for word, takes_amount in counted.items():
        vocabulary[word] = Word(word, Signature("N" if takes_amount else "", vocabulary.slots), word, None)
    return [(effect.name, effect.amount) for effect in vocabulary.read_list(text)]


def effects_text(steps: Iterable[tuple[str, int]], between: str = ", ") -> str:
    return between.join(f"{word} {amount}" if amount else word for word, amount in steps)
