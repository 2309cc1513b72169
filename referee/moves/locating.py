"""Finding where arguments that were typed, with prefixes and counts, have got to in the grammar."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from referee.errors import Invalid, RefereeError
from referee.language.names import resolve, spelt
from referee.language.signature import SMALL_WORDS
from referee.language.slots import LONGEST_LIST, Name, Number, Words
from referee.moves.grammar import COMMA, Opening, Place, openings, written

_TOKEN = re.compile(r",|=|[^\s,=]+=?")
_COUNT = re.compile(r"(\d{1,3})[x×*]?", re.IGNORECASE)
_TIMES = re.compile(r"[x×*](\d{1,3})", re.IGNORECASE)
MOST_PLACES = 3000


def located(
    places: Iterable[Place], typed: str, *, anything: bool = False, any_spelling: bool = False
) -> list[tuple[Opening | Place, bool]]:
    """What can follow the typed arguments: each opening, and each place at which they may end.

    With each comes whether its comma, if it has one, is still to be typed. With `any_spelling`, what was typed may be
    a known name that is no option, such as a planet's where its system is offered.
    """
    tokens, visits = _TOKEN.findall(typed), count()
    any_typed = anything or any_spelling
    found: list[tuple[Opening | Place, bool]] = []
    waiting = [(place, 0) for place in reversed(list(places))]
    while waiting and next(visits) < MOST_PLACES:
        place, used = waiting.pop()
        further: list[tuple[Place, int]] = []
        for opening in openings(place, anything=anything if used == len(tokens) else any_typed):
            if used == len(tokens):
                found.append((opening or place, bool(opening and opening.comma)))
            elif opening and (start := _after_the_comma(opening, tokens, used)) is not None:
                if start == len(tokens) or (start + 1 == len(tokens) and _count(opening, tokens[start])):
                    found.append((opening, False))
                further += _taken(opening, tokens, start, any_typed)
        if not further and used < len(tokens) and tokens[used].lower() in SMALL_WORDS:
            further = [(place, used + 1)]
        waiting += reversed(further)
    if tokens[-1:] == [COMMA]:  # a list that is parted by commas comes before one that only tolerates them
        return [(it, comma) for it, comma in found if isinstance(it, Opening) and it.comma] or found
    return found


def _after_the_comma(opening: Opening, tokens: list[str], used: int) -> int | None:
    """Where the opening's own words begin. A list that is built with spaces may be typed with commas."""
    if tokens[used] == COMMA or (tokens[used].lower() == "and" and opening.comma):
        return used + 1 if opening.comma or opening.list_item else None
    return None if opening.comma else used


def _count(opening: Opening, token: str) -> int:
    counted = _COUNT.fullmatch(token)
    return min(int(counted[1]), LONGEST_LIST) if counted and opening.list_item and opening.list_item.counts else 0


def _taken(opening: Opening, tokens: list[str], start: int, anything: bool) -> Iterator[tuple[Place, int]]:
    """Each way in which the opening takes the next tokens, with how many are then used."""
    counted = _count(opening, tokens[start]) if start < len(tokens) else 0
    for first, times in [(start, 1), (start + 1, counted)] if counted else [(start, 1)]:
        for piece, used in _pieces(_widened(opening) if anything else opening, tokens, first):
            repeats = times
            if opening.list_item and used < len(tokens) and (after := _TIMES.fullmatch(tokens[used])):
                repeats, used = int(after[1]), used + 1
            place: Place | None = opening.taking(piece)
            for _ in range(repeats - 1):
                place = place and _again(place, piece, anything)
            if place:
                yield place, used


def _widened(opening: Opening) -> Opening:
    """With every name that its slot knows."""
    if opening.slot is None or isinstance(opening.wants, Number | Words):
        return opening
    return replace(opening, wants=[*opening.wants, *opening.slot.completions("", opening.place.at.state)])


def _again(place: Place, piece: str, anything: bool) -> Place | None:
    for opening in filter(None, openings(place, anything=anything)):
        if opening.list_item and (isinstance(opening.wants, Number | Words) or piece in opening.wants or anything):
            return opening.taking(piece)
    return None


def _pieces(opening: Opening, tokens: list[str], start: int) -> Iterator[tuple[str, int]]:
    wants = opening.wants
    if isinstance(wants, Number | Words):
        most = wants.most_words
    else:
        is_short = len(tokens) - start <= Name.most_words  # then no option needs measuring
        most = max([Name.most_words, *(() if is_short else (len(_TOKEN.findall(word)) for word in wants))])
    for stop in range(start + 1, min(start + most, len(tokens)) + 1):
        text = written("", *tokens[start:stop])
        if piece := _piece(opening, text):
            yield piece, stop


def _piece(opening: Opening, text: str) -> str:
    """The option that the text means, or nothing."""
    wants, slot = opening.wants, opening.slot
    if isinstance(wants, Words):
        return text
    if isinstance(wants, Number):
        with suppress(Invalid):
            return str(Number(wants.least, wants.most).read(text, None))
        return ""
    if exact := spelt(text, wants):
        return exact
    if slot is None or COMMA in text:
        return ""
    with suppress(RefereeError):
        if isinstance(value := slot.read(text, opening.place.at.state), str) and value in wants:
            return value
    return "" if text[0].isdigit() else _shortened(text, tuple(wants))


@lru_cache(maxsize=1024)
def _shortened(text: str, options: tuple[str, ...]) -> str:
    """The option for which the text is short, or nothing. Each step of a line asks that again of its earlier words."""
    with suppress(Invalid):
        return resolve(text, options, "option")
    return ""
