"""Counting the hands that a deck can give, by what they are worth.

Among plain cards, factions only meet through three cards: Stealth Needle, Mech World and Fleet HQ. For each way these
can fall, the others are counted faction by faction and combined, which is far less work than listing whole hands.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from referee.chance.effort import Budget
from referee.chance.hands import count_hands, hands
from referee.games.star_realms.cards import Box, Card
from referee.games.star_realms.grammar import abilities
from referee.games.star_realms.powers import has_word, powers
from referee.games.star_realms.state import Pool

Worth = tuple[int, int]  # the preferred resource, then the other
NOTHING: Worth = (0, 0)


class Deal(Struct, frozen=True):
    """`size` of the `cards` join those `sure` to be in hand, beside the `bases` in play."""

    box: Box
    cards: list[str]
    size: int
    sure: list[str]
    bases: list[str]
    wanted: list[str]
    prefer: Pool


class Outcome(NamedTuple):
    trade: int
    combat: int
    has_wanted: bool


class _Part(Struct, frozen=True):
    """Some cards of a hand: how many were drawn, their worth, and the best copy that they offer the Needle."""

    drawn: int = 0
    worth: Worth = NOTHING
    copy: Worth = NOTHING
    has_wanted: bool = True

    def __add__(self, other: "_Part") -> "_Part":
        worth, copy = plus(self.worth, other.worth), max(self.copy, other.copy)
        return _Part(self.drawn + other.drawn, worth, copy, self.has_wanted and other.has_wanted)


def outcomes(deal: Deal, budget: Budget) -> Counter[Outcome]:
    """The number of hands with each outcome."""
    found: Counter[Outcome] = Counter()
    factions = {deal.box[name].faction for name in (*deal.cards, *deal.sure, *deal.bases, *deal.wanted)}
    linking = [it for it in deal.cards if _links_factions(deal.box[it])]
    cases = sum(count_hands(linking, size) for size in range(deal.size + 1))
    for number, (links, link_ways) in enumerate(_hands_up_to(linking, deal.size)):
        budget.done = number / cases
        totals = Counter({_Part(len(links)): link_ways})
        for faction in factions:
            totals = _combined(totals, _faction_parts(deal, faction, links, budget), deal.size, budget)
        for total, ways in totals.items():
            if total.drawn == deal.size:
                first, second = plus(total.worth, total.copy)
                trade, combat = (first, second) if deal.prefer == "trade" else (second, first)
                found[Outcome(trade, combat, total.has_wanted)] += ways
    return found


def _links_factions(card: Card) -> bool:
    return has_word(card, "copy-ship") or bool(powers(card).traits)


def _hands_up_to(cards: list[str], most: int) -> Iterator[tuple[Sequence[str], int]]:
    for size in range(min(most, len(cards)) + 1):
        yield from hands(cards, size)


def _combined(some: Counter[_Part], others: Counter[_Part], most: int, budget: Budget) -> Counter[_Part]:
    totals: Counter[_Part] = Counter()
    for part, ways in some.items():
        fitting = [other for other in others if part.drawn + other.drawn <= most]
        budget.spend(1 + 0.06 * len(others) + 2 * len(fitting))
        for other in fitting:
            totals[part + other] += ways * others[other]
    return totals


def _faction_parts(deal: Deal, faction: str, links: Sequence[str], budget: Budget) -> Counter[_Part]:
    """Each way to draw a faction's ordinary cards, beside the linking cards that were drawn."""

    def of_faction(names: Iterable[str]) -> list[str]:
        return [name for name in names if deal.box[name].faction == faction]

    present = [deal.box[name] for name in (*links, *deal.sure, *deal.bases)]
    has_needle = any(has_word(it, "copy-ship") for it in present)
    all_allied = any("ally-to-all" in powers(it).traits for it in present)
    per_ship = sum(powers(it).traits.get("combat-per-ship", 0) for it in present)
    ship_bonus = (0, per_ship) if deal.prefer == "trade" else (per_ship, 0)
    held, bases, wanted = of_faction([*links, *deal.sure]), of_faction(deal.bases), Counter(of_faction(deal.wanted))
    ordinary = [name for name in of_faction(deal.cards) if not _links_factions(deal.box[name])]

    budget.spend(20 + len(deal.cards) + 8 * len(present))
    budget.expect(10 * count_hands(ordinary, min(deal.size - len(links), len(ordinary) // 2)))
    parts: Counter[_Part] = Counter()
    for drawn, ways in _hands_up_to(ordinary, deal.size - len(links)):
        cards = [deal.box[name] for name in (*drawn, *held, *bases)]
        budget.spend(6 + len(cards) * (2.5 if has_needle else 1.5))
        allied = all_allied or len(cards) > 1
        worth = copy = NOTHING
        for card in cards:
            primary, ally = _worth(card.primary, deal.prefer), _worth(card.ally, deal.prefer)
            worth = plus(worth, primary, ally if allied else NOTHING, NOTHING if card.is_base else ship_bonus)
            if has_needle and not card.is_base:  # the copy is allied, and so is its model from then on
                copy = max(copy, plus(primary, ally, NOTHING if allied else ally))
        parts[_Part(len(drawn), worth, copy, not wanted or wanted <= Counter([*drawn, *held]))] += ways
    return parts


@cache
def _worth(text: str, prefer: Pool) -> Worth:
    if not text:
        return NOTHING
    (read,) = abilities(text)
    first, second = read.amount(prefer), read.amount("combat" if prefer == "trade" else "trade")
    return (first, 0) if read.either and first else (first, second)


def plus(*worths: Worth) -> Worth:
    first = second = 0
    for more_first, more_second in worths:
        first, second = first + more_first, second + more_second
    return first, second
