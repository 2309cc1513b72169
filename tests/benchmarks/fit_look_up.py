"""Fits the weights RANKING and ON_TOPIC of referee/lookup/search.py to the tuning questions, and prints them.

usage: python tests/benchmarks/fit_look_up.py

`meaning` is fitted last, with the others fixed, and only if the optional model is installed.
"""

import sys
from pathlib import Path

import numpy as np

from referee.games import game_ids
from referee.lookup.search import ON_TOPIC, RANKING, SHORTLIST, weighed
from referee.rules.rulebooks import open_rulebook

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.questions import answers, questions

STEPS, PULL_TO_ZERO = 3000, 0.0005


def fit(choices, names, fixed=None):
    """The weights under which the right options are likeliest. A choice is a list of options: (signs, is right)."""
    signs = np.zeros((len(choices), SHORTLIST, len(names)))
    right, offset = np.zeros(signs.shape[:2]), np.full(signs.shape[:2], -np.inf)
    for row, options in enumerate(choices):
        for place, (found, is_right) in enumerate(options):
            signs[row, place] = [found.get(name, 0) for name in names]
            right[row, place], offset[row, place] = is_right, weighed(found, fixed or {})
    weights = speed = np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(signs @ weights + offset)
        surplus = odds / odds.sum(1, keepdims=True) - odds * right / (odds * right).sum(1, keepdims=True)
        speed = 0.9 * speed + np.tensordot(surplus, signs, 2) / len(choices) + PULL_TO_ZERO * weights
        weights = weights - 0.1 * speed
    return dict(zip(names, weights.round(1).tolist(), strict=True))


def main():
    rankings, topics = [], []
    for game in game_ids():
        book = open_rulebook(game)
        for question, pattern, _ in questions(game, "tuning"):
            found, real = book.shortlist(question), pattern != "-"
            topics += [[(found.topic, real), ({}, not real)]] if found.entries else []
            options = [(signs, real and answers(book.entries[row], pattern)) for row, signs in found.entries.items()]
            rankings += [options] if any(is_right for _, is_right in options) else []
    by_words = fit(rankings, [name for name in RANKING if name != "meaning"])
    print("RANKING =", by_words | fit(rankings, ["meaning"], by_words))
    print("ON_TOPIC =", fit(topics, list(ON_TOPIC)))


if __name__ == "__main__":
    main()
