"""The legal ways on from a verb's arguments so far."""

import re
from functools import cached_property
from typing import Any

from referee.language.names import fitting
from referee.language.slots import Number, Words
from referee.moves.grammar import COMMA, Opening, Place
from referee.moves.locating import located
from referee.moves.lookahead import extended
from referee.moves.numbers import legal_numbers
from referee.moves.speaker import Speaker
from referee.moves.step import Option, Typed

_WORD = re.compile(r"[^ ,]+")


class Arguments:
    """`typed` follows the verb `word`. `before` is all that was typed up to here, which each option's text repeats."""

    def __init__(self, speaker: Speaker, word: str, typed: str, before: str) -> None:
        self.lookahead, self.before = speaker.lookahead, before
        self.line = speaker.command(word, typed)
        self.samples = [sample for sample in speaker.samples(word) if _goes_on(sample, self.line)]
        self.verb, self.starts = speaker.command(word), speaker.places(word)
        found = located(self.starts, typed) or located(self.starts, typed, any_spelling=True)
        self.ahead = [(it, comma) for it, comma in found if isinstance(it, Opening)]

    def options(self, starting: str = "") -> list[Option]:
        """The usual ones first. `starting` keeps only those that it could grow into, and spares trying the others."""
        ways, rests = self._ways, self._rests_of_samples()
        wanted = set(fitting(starting, [piece for piece, _ in (*ways, *rests)]))
        found = [self._by_way(piece, comma) for piece, comma in ways if piece in wanted]
        found += [self._option(piece, comma, []) for piece, comma in rests if piece in wanted]
        if not starting or starting.lstrip("-").isdecimal():
            found += [self._number(number) for number in self._numbers[0] if str(number).startswith(starting)]
        unique = {option.text: option for option in found if option}
        return sorted(unique.values(), key=lambda option: option.needs_override)

    def typed(self) -> Typed | None:
        for opening, comma in self.ahead:
            wants = opening.wants
            if isinstance(wants, Words) and self._option(wants.example, comma, [opening.taking(wants.example)]):
                return Typed("words", wants.what, extended(self.before, "", comma), wants.example)
        listed, (least, most) = self._numbers
        if not listed:
            return None
        return Typed("number", "a number", extended(self.before, "", self._numeric[0][2]), str(listed[0]), least, most)

    @cached_property
    def _ways(self) -> dict[tuple[str, bool], list[Place]]:
        """Each word that could come next, with whether a comma comes first, and the places to which it leads."""
        ways: dict[tuple[str, bool], list[Place]] = {}
        for opening, comma in self.ahead:
            for piece in () if isinstance(opening.wants, Number | Words) else opening.wants:
                ways.setdefault((piece, comma), []).append(opening.taking(piece))
        return ways

    def _rests_of_samples(self) -> list[tuple[str, bool]]:
        """What the samples add where no slot leads to them, as in a game whose slots offer nothing."""
        unreached = (sample for sample, stages in self._stages.items() if self._reached.isdisjoint(stages))
        rests = [it[len(self.line.rstrip()) :] for it in unreached if not self._is_built_otherwise(it)]
        counted = self._numeric  # then the number is an option of its own
        return [
            (rest.lstrip(", "), rest.startswith(COMMA))
            for rest in rests
            if not (counted and rest.lstrip(", ").split()[0].isdecimal() and self._numbers[0])
        ]

    def _is_built_otherwise(self, sample: str) -> bool:
        """Whether the slots lead to it in another spelling, as to `2 Scout` by `Scout, Scout`."""
        return any(isinstance(it, Place) for it, _ in located(self.starts, sample[len(self.verb) :]))

    def _by_way(self, piece: str, comma: bool) -> Option | None:
        if (piece, comma) in self._like_a_legal_one:
            return Option(extended(self.before, piece, comma), piece)
        return self._option(piece, comma, self._ways[piece, comma])

    @cached_property
    def _like_a_legal_one(self) -> set[tuple[str, bool]]:
        """The options of each uniform slot whose first is legal."""
        found = set()
        for opening, comma in self.ahead:
            slot, pieces = opening.slot, opening.wants
            if slot and slot.is_uniform and pieces and not isinstance(pieces, Number | Words):
                first = self._option(pieces[0], comma, [opening.taking(pieces[0])])
                if first and not first.needs_override:
                    found |= {(piece, comma) for piece in pieces}
        return found

    def _option(self, piece: str, comma: bool, places: list[Place]) -> Option | None:
        line, lookahead = extended(self.line, piece, comma), self.lookahead
        places = sorted(places, key=lambda place: len(place.todo))  # the shortest way to an end is the quickest to try
        is_usual = any(map(lookahead.allows, self._samples_through(line)))
        is_usual = is_usual or bool(lookahead.finished(line, (it for it in places if not it.needs_override)))
        if is_usual or lookahead.finished(line, (it for it in places if it.needs_override)):
            return Option(extended(self.before, piece, comma), piece, needs_override=not is_usual)
        return None

    def _samples_through(self, line: str) -> list[str]:
        """Not those that a longer option takes on, as `vote for` does beside `vote`."""
        start = line.lower()
        return [
            sample
            for sample, stages in self._stages.items()
            if start in stages and self._reached.isdisjoint(stages[stages.index(start) + 1 :])
        ]

    @cached_property
    def _stages(self) -> dict[str, list[str]]:
        """Each sample's beginnings that end with a word, in lower case and the shortest first."""
        lowered = {sample: sample.lower() for sample in self.samples}
        return {sample: [it[: end.end()] for end in _WORD.finditer(it)] for sample, it in lowered.items()}

    @cached_property
    def _reached(self) -> set[str]:
        return {extended(self.line, *way).lower() for way in self._ways}

    @cached_property
    def _numeric(self) -> list[tuple[Opening, Number[Any], bool]]:
        """The openings for a number. Where some come after a comma and some don't, the first kind."""
        found = [(it, it.wants, comma) for it, comma in self.ahead if isinstance(it.wants, Number)]
        return [(it, wants, comma) for it, wants, comma in found if comma == found[0][2]]

    def _number(self, number: int) -> Option | None:
        places = [it.taking(str(number)) for it, wants, _ in self._numeric if wants.least <= number <= wants.most]
        return self._option(str(number), self._numeric[0][2], places)

    @cached_property
    def _numbers(self) -> tuple[list[int], tuple[int, int]]:
        """Ranges that start apart are searched apart, since only one of them may have a legal number."""
        ranges = [wants for _, wants, _ in self._numeric]
        spans = (
            Number[Any](least, max(it.most for it in ranges if it.least == least))
            for least in {it.least for it in ranges}
        )
        searched = [legal_numbers(span, lambda number: self._number(number) is not None) for span in spans]
        listed = sorted({number for numbers, _ in searched for number in numbers})
        ends = [end for numbers, ends in searched if numbers for end in ends]
        return listed, (min(ends, default=0), max(ends, default=0))


def _goes_on(longer: str, line: str) -> bool:
    """Whether `longer` is the line with more words after it."""
    line = line.rstrip().lower()
    return longer.lower().startswith((f"{line} ", line + COMMA))
