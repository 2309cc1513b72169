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


def score(rulebook, game, part):
    rows = [line.split("\t") for line in (QUESTIONS / part / f"{game}.tsv").read_text("utf-8").splitlines()]
    real = [row for row in rows if row[1] != "-"]
    first = among_three = answerable = 0
    misses = []
    for question, pattern, answer in real:
        right = [it.id for it in rulebook.entries if re.match(pattern, f"{it.title} {it.wording}", re.IGNORECASE)]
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
