"""Cards without a verb are played: `3s v`, `2s 1v cut`, `trade bot`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from referee.english import counted, plural
from referee.errors import Invalid
from referee.games.star_realms.hand import known_hand
from referee.games.star_realms.state import Player, State
from referee.language.names import fitting, fold

MOST_WORDS = 40
_TOKEN = re.compile(r"\d{1,3}|,|[^\s,]+")
_Reading = tuple[str, ...]


def short_form(state: State, text: str) -> str:
    """The one way to read the words as cards that the hand may hold."""
    player, words = state.active, _TOKEN.findall(text)
    if fold(text) == "all":
        known_hand(player)  # says why not, where the hand is in doubt
        return "play all"
    if len(words) > MOST_WORDS:
        return ""
    readings = _readings(player, words)
    if len(readings) > 1:
        first, second = map(_listed, readings[:2])
        raise Invalid(f'"{text}" could play {first}, or {second}. Type more of it.')
    if readings and readings[0]:
        return f"play {_listed(readings[0])}"
    if re.match(r"\d+ ?[^\W\d]", text) or fold(text) in map(fold, state.box):
        candidates = counted(sorted(player.maybe_in_hand))
        held = f"{plural(player.hand, 'card')} out of {candidates}" if player.hand else "nothing"
        raise Invalid(f'"{text}" fits no cards that {player.name} can play: the hand holds {held}. `buy CARD` buys.')
    return ""


def _listed(cards: _Reading) -> str:
    return ", ".join(counted(list(run)) for _, run in groupby(cards))


def _readings(player: Player, words: list[str]) -> list[_Reading]:
    """After each word, two readings for each set of cards are enough to tell an ambiguity."""
    reached: list[dict[_Reading, list[_Reading]]] = [{(): [()]}, *({} for _ in words)]
    for start in range(len(words)):
        for end, cards in _items(player, words, start):
            for reading in (before + cards for found in reached[start].values() for before in found):
                if _may_hold(player, reading):
                    alike = reached[end].setdefault(tuple(sorted(reading)), [])
                    if reading not in alike and len(alike) < 2:
                        alike.append(reading)
    return [reading for found in reached[-1].values() for reading in found]


def _may_hold(player: Player, cards: _Reading) -> bool:
    unknown = Counter(cards) - Counter(player.certain)
    return unknown.total() <= player.drawn and unknown <= Counter(player.shuffled)


def _items(player: Player, words: list[str], start: int) -> Iterator[tuple[int, _Reading]]:
    """The cards that could be named from that word on, each with where its name ends. A whole name excludes others."""
    if words[start] == ",":
        yield start + 1, ()
        return
    count = 1
    if words[start].isdecimal():
        count, start = int(words[start]), start + 1
    found = [
        (end, name)
        for end in range(start + 1, len(words) + 1)
        for name in _fitting(words[start:end], player.maybe_in_hand)
    ]
    whole = [(end, name) for end, name in found if fold("".join(words[start:end])) == fold(name)]
    if count:
        yield from ((end, (name,) * count) for end, name in whole[-1:] or found)


def _fitting(typed: list[str], names: list[str]) -> list[str]:
    """Several words must each begin a word of the name, so that `s c` is no Scout."""
    if len(typed) == 1:
        return fitting(typed[0], names) if fold(typed[0]) else []

    def fits(words: list[str]) -> bool:
        return len(words) >= len(typed) and all(map(str.startswith, map(fold, words), map(fold, typed)))

    return [name for name in dict.fromkeys(names) if any(fits(name.split()[at:]) for at in range(len(name.split())))]
