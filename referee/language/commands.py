"""Cutting a line into its commands: `[PLAYER:] VERB ARGUMENTS`, joined by `;`."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from msgspec import Struct

from referee.errors import Invalid
from referee.language.names import fitting, fold, resolve

LONGEST_LINE = 2000
TAKE_THE_REST = frozenset({"check", "force", "note", "rule", "amend", "insert"})


class Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One verb, spelt out, with its arguments as typed. `seat` is the player whose seat sent it.

    A command that is played again has the running number of the referee's `first_die` for it, if that must be kept.
    """

    verb: str
    arguments: str = ""
    speaker: str | None = None
    forced: bool = False
    seat: str | None = None
    first_die: int | None = None

    def __str__(self) -> str:
        return f"{f'{self.speaker}: ' if self.speaker else ''}{self.verb} {self.arguments}".rstrip()


class LacksColon(Invalid):
    """A line begins with a player's name. `mended` is the line with the colon, to suggest if it would stand."""

    def __init__(self, name: str, rest: str) -> None:
        super().__init__("Put a colon after the player's name, and then a verb. `moves` lists what is legal now.")
        self.mended = f"{name}: {rest}" if rest else ""


def tidy(line: str) -> str:
    """The line with single spaces; empty for a comment."""
    if len(line) > LONGEST_LINE:
        raise Invalid(f"That line has {len(line)} characters, and the most is {LONGEST_LINE}.")
    line = " ".join(line.lstrip("\ufeff").split())
    if line.startswith("#"):
        return ""
    for character in "" if line.isprintable() else line:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise Invalid(_not_text(line, character))
    return line


def _not_text(line: str, character: str) -> str:
    """Python hands over each byte that is not UTF-8 as a surrogate."""
    if "\0" in line:
        return "That line is not UTF-8 text: it has zero bytes, as UTF-16 does. Save or pipe it as UTF-8."
    if "\udc80" <= character <= "\udcff":
        return f"That line is not UTF-8 text: it has the byte {ord(character) - 0xDC00:#04x}. Save or pipe it as UTF-8."
    return f"That line holds a character that is not text ({ord(character):#04x})."


def first_command(
    line: str, verbs: Collection[str], speakers: Collection[str], hints: Mapping[str, str]
) -> tuple[Command, str]:
    """The line's first command, and the rest of the line. `hints` answers words that only look like verbs."""
    speaker = None
    if (named := re.match(r"([^:;?]+): ?", line)) and _names_a_speaker(named[1].strip(), verbs, speakers):
        speaker, line = resolve(named[1].strip(), speakers, "player"), line[named.end() :]
    head = re.match(r"\?|[^ ;]*", line)
    word = head[0] if head else ""
    if not word:
        raise Invalid(f"What does {speaker or 'the player'} do? `moves` lists what is legal now.")
    if word.lower() in hints:
        raise Invalid(hints[word.lower()])
    if fold(word) in map(fold, speakers) and word.lower() not in verbs:
        raise LacksColon(word, line[len(word) :].strip())
    if word == "?":
        verb = "rule"
    else:
        verb = word if word in verbs else resolve(word, verbs, "verb", hint="`help` lists the verbs.")
    arguments, _, rest = (line[len(word) :], "", "") if verb in TAKE_THE_REST else line[len(word) :].partition(";")
    return Command(verb, arguments.strip(), speaker), rest.lstrip("; ")


def _names_a_speaker(text: str, verbs: Collection[str], speakers: Collection[str]) -> bool:
    """Whether what stands before a colon is meant as a name, unlike in `note Ann: lucky` and `check bob: end`."""
    return " " not in text or bool(fitting(text, speakers)) or not fitting(text.split()[0], verbs)
