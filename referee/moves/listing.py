"""The legal moves as whole lines: each verb's candidates, and one line for a verb that has no legal one among them."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

from msgspec import Struct

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.interpreter.draft import Draft
from referee.interpreter.vocabulary import usable
from referee.moves.speaker import MOST_ANSWERS, Speaker

FEW = 4


class Listing(Struct, frozen=True):
    """`likely` are the legal candidates. `others` has the rest of the verbs that are of use, each with a legal line, or
    with none where that would be a secret."""

    likely: list[str]
    others: dict[str, str]


def legal_moves(draft: Draft, *, with_others: bool = True) -> Listing:
    """For the seat or the speaker. Without either, every player's candidates."""
    speaker = Speaker(draft, draft.speaker)
    lines = (
        [line for word in speaker.words for line in speaker.samples(word)]
        if draft.speaker or draft.seat
        else _worth_trying(draft, candidates(draft.position))
    )
    likely = list(filter(speaker.lookahead.allows, lines))
    listed = {word_of(line) for line in likely}
    unlisted = (word for word in speaker.words if with_others and word not in listed and word not in ANSWERS)
    firsts = {word: speaker.first_line(word) for word in unlisted}
    return Listing(likely, {word: line for word, line in firsts.items() if line or speaker.is_open_in_secret(word)})


def _worth_trying(draft: Draft, lines: list[str]) -> Iterator[str]:
    """One trial spares a long run of candidates, if it shows that their speaker can't use the verb now."""
    for (name, word), run in groupby(lines, key=lambda line: (_name_before(line), word_of(line))):
        alike = list(run)
        if len(alike) <= FEW or Speaker(draft, name).may_have_a_move(word):
            yield from alike


def _name_before(line: str) -> str | None:
    return line.partition(": ")[0] if ": " in line else None


def candidates(position: Position[Any]) -> list[str]:
    """The lines worth trying: the open question's answers, then each verb's own."""
    lines = list(islice(position.answers(), MOST_ANSWERS))
    lines += [line for verb in usable(position) if verb.candidates for line in verb.candidates(position.state)]
    return list(dict.fromkeys(lines))


def word_of(line: str) -> str:
    return line.partition(": ")[2].split()[0] if ": " in line else line.split()[0]
