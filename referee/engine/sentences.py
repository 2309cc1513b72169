"""What the referee told the table, as sentences for somebody who reads of the game afterwards."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from referee.blocks import Block, Line, Report
from referee.english import joined

Rewording = tuple[str, str]  # a regular expression, and what takes its place

MOST_FIGURES = 8  # of a sentence that is said again and again
_BREAK = re.compile(r"(?<=[.!?]) +(?=[^\sa-z(])|\n\s*")
_TYPING = re.compile(r"(?<!\S)`[^`\s][^`]*`")
_BEFORE_TYPING = re.compile(r"(.*?)(?:, and may|:) `")
_FIGURE = re.compile(r"(.+) (\S+) → (\S+)")
_OF_THE_CLOCK = re.compile(r"(?i)(?:round|turn|phase|to act) [^:]*→")
_ONE_CLAUSE = re.compile(r" [a-z]+s\b(?!.* and )[^,:]*\.")
_SPOKEN_TO = re.compile(r"\b[Yy]ou(?:rs?)?\b")
_DEED = re.compile(r"[a-z]+s\b[^→]*")


class Sentence(Struct, frozen=True):
    """`figures` are the numbers that changed with it, such as `Ann: AWE 5 → 2`. Some have nothing else."""

    text: str
    figures: tuple[str, ...] = ()


def retold(told: Iterable[Block], names: Sequence[str], rewordings: Sequence[Rewording] = ()) -> list[Sentence]:
    """Without what to type or do by hand. Bare figures join the sentence before them, or else the one after."""
    sentences: list[Sentence] = []
    for text in _statements(told, names, rewordings):
        sentence = _with_a_verb(text, names)
        if sentences and not (sentence.text and sentences[-1].text):
            last = sentences.pop()
            sentence = Sentence(last.text or sentence.text, last.figures + sentence.figures)
        sentences.append(sentence)
    return sentences


def flowing(sentences: Iterable[Sentence], names: Sequence[str]) -> list[Sentence]:
    """As a paragraph: "Ann draws 1. Ann gains 1 VP." is one sentence, and its figures don't name Ann again."""
    paragraph: list[Sentence] = []
    for sentence in sentences:
        name = subject_of(sentence.text, names)
        text, figures = sentence.text, tuple(it.removeprefix(f"{name}: ") for it in sentence.figures)
        last = paragraph[-1] if paragraph else Sentence("")
        if last.text == text and figures and len(last.figures) < MOST_FIGURES:
            figures = paragraph.pop().figures + figures
        elif name and last.text != text and _is_short(last.text, name) and _is_short(text, name):
            text, figures = f"{last.text[:-1]} and{text.removeprefix(name)}", paragraph.pop().figures + figures
        paragraph.append(Sentence(text, figures))
    return paragraph


def subject_of(text: str, names: Sequence[str]) -> str:
    """The player with whose name the text begins, if any."""
    fitting = (name for name in names if text.startswith(name) and not text[len(name) :][:1].isalnum())
    return max(fitting, key=len, default="")


def _is_short(text: str, name: str) -> bool:
    return text.startswith(name) and bool(_ONE_CLAUSE.fullmatch(text.removeprefix(name)))


def spelt_out(changes: Iterable[str]) -> list[Sentence]:
    """`Ann: food 3 → 5` as "Ann's food goes from 3 to 5." Whose turn it is goes without saying."""
    texts = (_spelt_out(it) for it in changes if not _OF_THE_CLOCK.match(it))
    return [Sentence(f"{text[:1].upper()}{text[1:]}.") for text in texts]


def _spelt_out(change: str) -> str:
    label, colon, rest = change.partition(": ")
    if colon and rest.startswith(("add ", "remove ")):
        moved = (re.sub("^remove", "without", re.sub("^add", "with", it)) for it in rest.split("; "))
        return f"{label}: now {joined(moved)}"
    figures = [_FIGURE.fullmatch(part) for part in (rest.split(", ") if colon else [change])]
    if not all(figures) or (colon and "(" in label):
        return change
    (first, old, new), *others = (it.groups() for it in figures if it)
    opening = (
        f"is {new}" if old in ("none", "unknown") else f"{'go' if first[-1] == 's' else 'goes'} from {old} to {new}"
    )
    moves = joined([f"{first} {opening}", *("{} from {} to {}".format(*it) for it in others)])
    return f"{label}'s {moves}" if colon else moves


def _statements(told: Iterable[Block], names: Sequence[str], rewordings: Sequence[Rewording]) -> Iterator[str]:
    for block in told:
        if not (isinstance(block, Report) or (isinstance(block, Line) and block.tone in ("plain", "hands"))):
            continue
        text, is_for_hands = block.text.strip(), isinstance(block, Line) and block.tone == "hands"
        for pattern, replacement in rewordings:
            text = re.sub(pattern, replacement, text)
        for sentence in filter(None, _BREAK.split(text.strip())):
            name = subject_of(sentence, names)
            if _TYPING.search(sentence.removeprefix(name)):
                if name and (before := _BEFORE_TYPING.match(sentence)) and before[1] != name:
                    yield f"{before[1]}."
            elif not (is_for_hands and _is_an_order(sentence, name)) and (name or not _SPOKEN_TO.search(sentence)):
                yield sentence


def _is_an_order(sentence: str, name: str) -> bool:
    """`Bob: draw 1.` and `Refill the row.` are. `Bob draws 1.` and `red1 is destroyed.` are not."""
    return sentence.startswith(f"{name}:") if name else not sentence[0].islower()


def _with_a_verb(text: str, names: Sequence[str]) -> Sentence:
    """`Bob: builds scout, LP 3 → 1.` is "Bob builds scout.", with a figure."""
    subject, colon, rest = text.removesuffix(".").partition(": ")
    if not colon or subject.partition(" (")[0] not in names:
        return Sentence(text)
    results = rest.split(", ")
    deeds = [it for it in results if subject in names and _DEED.fullmatch(it)]
    if not deeds:
        return Sentence("", (f"{subject}: {rest}",)) if "→" in rest else Sentence(text)
    figures = ", ".join(it for it in results if it not in deeds)
    return Sentence(f"{subject} {joined(deeds)}.", (figures,) if figures else ())
