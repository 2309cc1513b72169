"""Scoring look-ups on the model-labelled questions in tests/questions. docs/rules.md has the method."""

import re
from pathlib import Path
from typing import NamedTuple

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
    return bool(re.match(pattern, f"{entry.title} {entry.wording}", re.IGNORECASE))


def score(rulebook, game, part):
    rows = questions(game, part)
    real = [row for row in rows if row[1] != "-"]
    first = among_three = answerable = 0
    misses = []
    for question, pattern, answer in real:
        right = [it.id for it in rulebook.entries if answers(it, pattern)]
        found = [entry.id for entry in rulebook.search(question)]
        answerable += bool(right)
        among_three += any(each in right for each in found)
        if found and found[0] in right:
            first += 1
        else:
            misses.append(f"{question} ({answer}): found {found}, right {right[:4] or pattern}")
    off_topic = [not rulebook.search(question) for question, pattern, _ in rows if pattern == "-"]
    shares = (count / len(real) for count in (first, among_three, answerable))
    return Score(len(real), *shares, len(off_topic), sum(off_topic), misses)
