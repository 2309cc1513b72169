"""What hands are worth where cards beyond the base set tie the factions together. Each hand is listed, or
if there are too many, some are dealt at random.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from random import Random

from referee.chance.effort import USUAL_WORK, Budget
from referee.chance.hands import count_hands, hands
from referee.chance.methods import USUAL_RUNS
from referee.games.star_realms.cards import FACTIONS, Box, Card
from referee.games.star_realms.grammar import Ability, Clause
from referee.games.star_realms.hand_counting import NOTHING, Deal, Outcome, Worth, plus
from referee.games.star_realms.powers import ALLIES_NEEDED, Power, has_word, powers
from referee.games.star_realms.state import Pool

FEWEST_RUNS = 100
_COUNTED_HEADS = ("if-bases", "if-base-played", "may", "on-ship", "on-playing")
_Played = tuple[Card, frozenset[str]]  # what a card acts as, and its factions


def outcomes(deal: Deal, budget: Budget) -> Counter[Outcome]:
    found, listed = Counter[Outcome](), count_hands(deal.cards, deal.size)
    budget.expect(listed * _work(deal.size + len(deal.sure) + len(deal.bases)))
    for number, (drawn, ways) in enumerate(hands(deal.cards, deal.size)):
        budget.done = number / listed
        found[_outcome(deal, drawn, budget)] += ways
    return found


def sampled(deal: Deal, budget: Budget, seed: int, runs: int | None) -> Counter[Outcome]:
    """Without `runs`, hands that are slow to add up get fewer."""
    found, random, dealt = Counter[Outcome](), Random(seed), 0
    while budget.done < 1:
        found[_outcome(deal, random.sample(deal.cards, deal.size), budget)] += 1
        dealt += 1
        worked = min(budget.spent / min(USUAL_WORK, 0.8 * budget.work), dealt / FEWEST_RUNS)
        budget.done = dealt / runs if runs else max(dealt / USUAL_RUNS, worked)
    return found


def _work(cards: int) -> float:
    """Of adding up one way to play that many cards."""
    return 12 + cards * (4 + 0.12 * cards)


def _outcome(deal: Deal, drawn: Sequence[str], budget: Budget) -> Outcome:
    names, best = [*drawn, *deal.sure], NOTHING
    hand, bases = ([deal.box[name] for name in part] for part in (names, deal.bases))
    for cards in _ways_to_play(hand + bases, hand):
        budget.spend(_work(len(cards)))
        best = max(best, _hand_worth(cards, len(hand), deal.prefer))
    trade, combat = best if deal.prefer == "trade" else best[::-1]
    return Outcome(trade, combat, not deal.wanted or Counter(deal.wanted) <= Counter(names))


def left_out(box: Box, names: Iterable[str]) -> list[str]:
    """The cards with Trade or Combat that depends on more than the hand and the bases."""

    def is_left_out(power: Power) -> bool:
        heads = [it.name for it in power.whole.words() if it.name.startswith(("if-", "per-", "on-", "pay"))]
        gives = power.ability.has("trade") or power.ability.has("combat")
        is_beyond = power.timing == "splinter" or any(name not in _COUNTED_HEADS for name in heads)
        return (gives and is_beyond) or any(map(power.ability.has, ("copy-base", "repeat-ally", "scrap-self")))

    def own(name: str) -> Iterator[Power]:
        return (it for it in powers(box[name]).by_key.values() if it.timing != "scrap")

    return sorted({name for name in names if any(map(is_left_out, own(name)))})


@cache
def _choice_of(card: Card) -> str:
    return next((word for word in ("copy-ship", "choose-faction") if card.is_ship and has_word(card, word)), "")


def _ways_to_play(cards: list[Card], hand: list[Card]) -> Iterable[Sequence[_Played]]:
    def ways(card: Card, own: frozenset[str] = frozenset()) -> list[_Played]:
        factions = own | frozenset(card.factions)
        if _choice_of(card) == "choose-faction":
            return [(card, factions | {it}) for it in FACTIONS]
        models = [it for it in hand if it.is_ship and _choice_of(it) != "copy-ship"] if _choice_of(card) else []
        return [way for model in models for way in ways(model, factions)] or [(card, factions)]

    return product(*map(ways, cards))


def _hand_worth(cards: Sequence[_Played], in_hand: int, prefer: Pool) -> Worth:
    """The first `in_hand` cards are played now, bases first."""
    bases = sum(card.is_base for card, _ in cards)
    base_played = any(card.is_base for card, _ in cards[:in_hand])
    ships = [it for it in cards if it[0].is_ship]
    worths = []
    for at, (card, _) in enumerate(cards):
        gains, per_ship = _gains(card, prefer, bases, base_played)
        for power, worth in gains:
            worths += [worth] * (
                1 if power.timing == "primary" else _times(power, [*cards[:at], *cards[at + 1 :]], ships)
            )
        bonus = per_ship * len(ships)
        worths.append((0, bonus) if prefer == "trade" else (bonus, 0))
    return plus(*worths)


@lru_cache(maxsize=4096)
def _gains(card: Card, prefer: Pool, bases: int, base_played: bool) -> tuple[list[tuple[Power, Worth]], int]:
    """The card's powers that are worth something, and its Combat for each ship."""
    own = powers(card)
    worths = (
        (it, _worth(it.ability if it.timing == "trigger" else it.whole, prefer, bases, base_played))
        for it in own.by_key.values()
    )
    return [(power, worth) for power, worth in worths if worth != NOTHING], own.traits.get("combat-per-ship", 0)


def _times(power: Power, others: list[_Played], ships: list[_Played]) -> int:
    if power.timing in ALLIES_NEEDED:
        allies = (not its.isdisjoint(power.factions) or "ally-to-all" in powers(card).traits for card, its in others)
        return 1 if sum(allies) >= ALLIES_NEEDED[power.timing] else 0
    if power.when and power.when.name == "on-ship":
        faction = power.when.arguments.get("faction")
        return sum(not faction or faction in its for _, its in ships)
    if power.when and power.when.name == "on-playing":
        return sum(card.name == power.when.arguments["card"] for card, _ in ships)
    return 0


def _worth(ability: Ability, prefer: Pool, bases: int, base_played: bool) -> Worth:
    """Of the best side."""
    sides = []
    for side in ability.sides:
        worths = []
        for step in side:
            if not isinstance(step, Clause):
                if step.name == "scrap-self":
                    break
                if step.name in ("trade", "combat"):
                    worths.append((step.amount, 0) if step.name == prefer else (0, step.amount))
            elif _is_met(step, bases, base_played):
                worths.append(_worth(step.body, prefer, bases, base_played))
        sides.append(plus(*worths))
    return max(sides)


def _is_met(clause: Clause, bases: int, base_played: bool) -> bool:
    if clause.head is None:
        return True
    return {"may": True, "if-bases": bases >= clause.head.amount, "if-base-played": base_played}.get(
        clause.head.name, False
    )
