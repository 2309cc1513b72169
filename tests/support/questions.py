"""Scoring look-ups on the model-labelled questions in tests/questions. docs/rules.md has the method."""

import re
from pathlib import Path
from typing import NamedTuple

from referee.lookup.answers import answer

QUESTIONS = Path(__file__).parents[1] / "questions"


class Score(NamedTuple):
    asked: int
    first: float
    among_three: float
    answerable: float
    off_topic: int
    unanswered: int
    misses: list


def questions(game, part):
    """Each with its pattern, which is `-` off topic, and its answer."""
    return [line.split("\t") for line in (QUESTIONS / part / f"{game}.tsv").read_text("utf-8").splitlines()]


def answers(entry, pattern):
    """A pattern is a regular expression, or `=` and the ids of the right entries."""
    if pattern.startswith("="):
        return entry.id in pattern[1:].split()
    return bool(re.match(pattern, f"{entry.title} {entry.wording}", re.IGNORECASE))


def score(rulebook, game, part):
    rows = questions(game, part)
    real = [row for row in rows if row[1] != "-"]
    first = among_three = answerable = 0
    misses = []
    for question, pattern, wanted in real:
        right = [it.id for it in rulebook.entries if answers(it, pattern)]
        given = answer(rulebook, question)
        found, in_full = [it.id for it in given.entries], [it.id for it in given.entries[:1] + given.beside]
        answerable += bool(right)
        among_three += any(each in right for each in found + in_full)
        if any(each in right for each in in_full):
            first += 1
        else:
            misses.append(f"{question} ({wanted}): found {in_full}, then {found[1:]}, right {right[:4] or pattern}")
    off_topic = [not answer(rulebook, question).entries for question, pattern, _ in rows if pattern == "-"]
    shares = (count / len(real) for count in (first, among_three, answerable))
    return Score(len(real), *shares, len(off_topic), sum(off_topic), misses)
