"""Cutting what was typed or dictated into words, with numbers as digits and contractions spelt out."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from referee.talk.english import english, stem

NO_PAUSE, PAUSE, STOP = range(3)
_PIECE = re.compile(
    r"(?P<word>(?<![\w.-])[-−]\d+\b|\d+(?:\.\d+)+|[^\W_]+(?:['’][^\W_]+)?|->|[@&→]|\+)"
    r"|(?P<pause>[,:(—–]|\s-\s)|(?P<stop>[.;!?…])"
)
_TIMES = re.compile(r"(\d+)[x×]|[x×](\d+)", re.IGNORECASE)
_GLUED = re.compile(r"(\d+)(?!st$|nd$|rd$|th$)([a-z]{2,})", re.IGNORECASE)  # 4cr


class Token(Struct, frozen=True):
    """A word, with where it stands in the text and the `pause` before it. An `owner` ends in 's."""

    text: str
    stem: str
    start: int
    stop: int
    pause: int = NO_PAUSE
    owner: bool = False

    @property
    def number(self) -> int | None:
        digits = self.text.replace("−", "-") if self.text[0] in "-−" else self.stem
        return int(digits) if re.fullmatch(r"-?[0-9]{1,9}", digits) else None


def tokens_of(text: str) -> list[Token]:
    found: list[Token] = []
    pause = NO_PAUSE
    for piece in _PIECE.finditer(text):
        if piece["word"] and _is_spelt_label(text, piece, found):
            label = f"{text[found[-1].start]}{stem(piece['word'])}".lower()
            found[-1] = replace(found[-1], text=label, stem=label, stop=piece.end())
            continue
        if not piece["word"]:
            pause = max(pause, PAUSE if piece["pause"] else STOP)
            continue
        for word, owner in _spelt_out(piece["word"], is_last=not text[piece.end() :].strip(" .")):
            found.append(Token(word, stem(word), piece.start(), piece.end(), pause, owner))
            pause = NO_PAUSE
            _join_numbers(found)
    return found


def _is_spelt_label(text: str, piece: re.Match[str], found: list[Token]) -> bool:
    """Whether it is the number of a dictated label, such as "E two"."""
    letter = text[found[-1].start : piece.start()] if found else ""
    return bool(re.fullmatch("[B-HJ-Z] ", letter)) and stem(piece["word"]).isdecimal() and "." not in piece["word"]


def _spelt_out(word: str, *, is_last: bool) -> Iterator[tuple[str, bool]]:
    word = word.replace("’", "'")
    lower, (head, _, ending) = word.lower(), word.partition("'")
    if lower in english().spelt:
        words = english().spelt[lower].split()
    elif (times := _TIMES.fullmatch(word)) and not (times[1] and is_last):
        words = [times[1]] if times[1] else [times[2], "times"]
    elif glued := _GLUED.fullmatch(word):
        words = [glued[1], glued[2]]
    elif lower.endswith("n't"):
        words = [word[:-3], "not"]
    elif ending.lower() == "s" and head.lower() not in english().grammar.never_owners:
        yield head, True
        return
    elif ending.lower() in english().grammar.contractions:
        words = [head, english().grammar.contractions[ending.lower()]]
    else:
        words = [word]
    yield from ((it, False) for it in words if stem(it))


def _join_numbers(found: list[Token]) -> None:
    """Makes one token of a number that has just been finished: `twenty five`, `four point one`, `two hundred`."""
    last = found[-1]
    if len(found) < 2 or last.pause:
        return
    before, size, joined = found[-2], 2, ""
    is_after_a_point = before.stem in english().grammar.decimal_points and not before.pause
    if last.stem == stem("hundred") and (before.number or before.stem == "a"):
        joined = str(100 * (before.number or 1))
    elif last.number is None:
        return
    elif is_after_a_point and len(found) > 2 and found[-3].number is not None:
        size, joined = 3, f"{found[-3].number}.{last.number}"
    elif before.number and before.text.isalpha() and last.text.isalpha():
        is_tens_and_ones = before.number >= 20 and before.number % 10 == 0 and 0 < last.number < 10
        joined = str(before.number + last.number) if is_tens_and_ones else ""
    if joined:
        found[-size:] = [replace(found[-size], text=joined, stem=joined, stop=last.stop)]
