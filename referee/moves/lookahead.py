"""Whether a line that is begun can be finished legally. The rules are tried on a copy, so the answer is theirs."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from referee.errors import Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import objection_to
from referee.interpreter.trying import objection
from referee.language.slots import LARGEST_NUMBER, Number, Words
from referee.moves.grammar import COMMA, Opening, Place, openings, written
from referee.moves.unchosen import certain_refusal

T = TypeVar("T")
MOST_TRIES = 300  # for one way to begin; a slot that needs more should narrow its options
MOST_PLACES = 5000  # for ways that their own slots can't read, and so never come to a try
NUMBERS_LISTED = 11
NUMBERS_TRIED = 4
_END_TO = re.compile(r"([^:]+: )?end to ")  # several moves in one command


class _OutOfTries(Exception):
    pass


class Lookahead:
    """Lines are whole commands, as the draft's seat would send them. What was tried once is remembered."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.position = draft, draft.position
        self._allowed: dict[str, bool] = {}
        self._refusals: dict[object, Refused | None] = {}
        self._tries_left = self._places_left = 0

    def allows(self, line: str) -> bool:
        if line not in self._allowed:
            self._tries_left -= 1
            if _END_TO.match(line):
                self._allowed[line] = would_stand(self.draft, line)
            else:
                self._allowed[line] = self._once(line, lambda: not objection(self.position, line, self.draft.seat))
        return self._allowed[line]

    def refusal(self, place: Place) -> Refused | None:
        """What bars every line through this place, if the arguments chosen so far are enough to tell."""
        form = place.form
        key = (id(form.verb), form.names, *form.flags, place.at.speaker, place.chosen)
        if key not in self._refusals:
            self._tries_left -= 1
            trial = partial(certain_refusal, self.position, place, self.draft.seat)
            self._refusals[key] = self._once((key, place.pieces), trial)
        return self._refusals[key]

    def _once(self, key: Hashable, trial: Callable[[], T]) -> T:
        """A trial is made once in a position. It still counts as a try, so that no answer depends on earlier ones."""
        tried, own = self.position.tried, (self.draft.seat, key)
        if own not in tried:
            tried[own] = trial()
        outcome: T = tried[own]
        return outcome

    def finished(self, line: str, places: Iterable[Place]) -> str:
        """A legal line that begins as `line` and goes on from one of the places; empty if there is none."""
        self._tries_left, self._places_left = MOST_TRIES, MOST_PLACES
        try:
            with self.position.reading():
                return next(filter(None, (self._search(line, place) for place in places)), "")
        except _OutOfTries:
            return ""

    def _search(self, line: str, place: Place) -> str:
        if place.form.names and self.refusal(replace(place, chosen=())):
            return ""
        for opening in openings(place):
            self._places_left -= 1
            if min(self._tries_left, self._places_left) <= 0:
                raise _OutOfTries
            if opening is None:
                if self.allows(line):
                    return line
            elif opening.extends:
                continue
            elif found := self._search_through(line, opening):
                return found
            elif opening.slot and opening.slot.overrides:
                break  # its first options are its most lenient
        return ""

    def _search_through(self, line: str, opening: Opening) -> str:
        for tried, piece in enumerate(_samples(opening)):
            if tried == 1 and self.refusal(opening.place):
                break
            if found := self._search(extended(line, piece, opening.comma), opening.taking(piece)):
                return found
        return ""


def would_stand(draft: Draft, line: str) -> bool:
    return objection_to(draft, line) is None


def extended(line: str, piece: str, comma: bool) -> str:
    return written(line.rstrip(), COMMA, piece) if comma else written(line, piece)


def small_numbers(wanted: Number[Any]) -> list[int]:
    """Those of its range that are nearest to 0."""
    nearest = min(max(wanted.least, 0), wanted.most)
    around = range(max(wanted.least, nearest - NUMBERS_LISTED), min(wanted.most, nearest + NUMBERS_LISTED) + 1)
    return sorted(around, key=abs)[:NUMBERS_LISTED]


def _samples(opening: Opening) -> Sequence[str]:
    """All of the options, or a few of the numbers. A 0 comes last, as it is seldom what is meant."""
    wants = opening.wants
    if isinstance(wants, Words):
        return [wants.example]
    if isinstance(wants, Number):
        numbers = small_numbers(wants)[:NUMBERS_TRIED]
        if wants.most < LARGEST_NUMBER:
            numbers.append(wants.most)
        return [str(number) for number in sorted(dict.fromkeys(numbers), key=lambda number: number == 0)]
    return wants
