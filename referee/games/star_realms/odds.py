"""`odds hand`: what a hand will be worth, exactly.

Factions only meet through three cards: Stealth Needle, Mech World and Fleet HQ. For each way these can fall, the other
cards are counted faction by faction and the counts combined, which is far less work than listing whole hands.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import comb
from typing import Annotated, Any, Literal

from msgspec import Struct

from referee.chance.hands import hands
from referee.engine.state import PLAYER_NAME, clone
from referee.engine.sums import Calculator, Result
from referee.errors import Invalid, Refused
from referee.games.star_realms.cards import CARDS, PILE, Ability, Box, Card
from referee.games.star_realms.hand import draw
from referee.games.star_realms.lethal import require_bases
from referee.games.star_realms.state import HAND_SIZE, State
from referee.games.star_realms.turn import clear_ships
from referee.language.keys import Key
from referee.language.slots import Number, Slot
from referee.views import Bars, Block, Line, counted, joined, percent, plural

MOST_DRAWN = 10
MOST_BARS = 7
Worth = tuple[int, int]  # the preferred resource, then the other


class _AtTheTable(Slot[str]):
    def read(self, text: str, state: Any) -> str:
        if state is None:
            raise Invalid("this key works only at the table, as in `referee do odds hand player=bob`.")
        return PLAYER_NAME.read(text, state)


class Hand(Struct, kw_only=True):
    cards: Annotated[list[str], Key("the cards to draw from", PILE)] = []
    sure: Annotated[list[str], Key("cards certainly in hand", PILE)] = []
    draw: Annotated[int | None, Key("how many are drawn; by default up to a hand of five", Number(0, MOST_DRAWN))] = (
        None
    )
    bases: Annotated[list[str], Key("bases in play", PILE)] = []
    prefer: Annotated[Literal["trade", "combat"], Key('what an "or" gives')] = "trade"
    trade: Annotated[int, Key("condition: at least this much Trade")] = 0
    combat: Annotated[int, Key("condition: at least this much Combat")] = 0
    with_: Annotated[list[str], Key("condition: these cards are in hand", PILE)] = []
    player: Annotated[str | None, Key("at the table: whose hand", _AtTheTable())] = None
    box: Annotated[Box | None, Key("the table's cards")] = None

    @property
    def known(self) -> Box:
        return self.box or CARDS


class _Part(Struct, frozen=True):
    """Some cards of a hand: how many were drawn, their worth, the Needle's best copy, and whether `with` holds."""

    drawn: int = 0
    worth: Worth = (0, 0)
    copy: Worth = (0, 0)
    has_wanted: bool = True

    def __add__(self, other: "_Part") -> "_Part":
        worth, copy = _plus(self.worth, other.worth), max(self.copy, other.copy)
        return _Part(self.drawn + other.drawn, worth, copy, self.has_wanted and other.has_wanted)


def _plus(*worths: Worth) -> Worth:
    first = second = 0
    for more_first, more_second in worths:
        first, second = first + more_first, second + more_second
    return first, second


@cache
def _worth(ability: Ability, prefer: str) -> Worth:
    first, second = ability.amount(prefer), ability.amount("combat" if prefer == "trade" else "trade")
    return (first, 0) if ability.either and first else (first, second)


def _links_factions(card: Card) -> bool:
    return any(map(card.primary.has, ("copy-ship", "ally-to-all", "combat-per-ship")))


def _faction_parts(keys: Hand, faction: str, links: Sequence[str], most: int) -> Counter[_Part]:
    """Each way to draw up to `most` of a faction's ordinary cards, beside the linking cards that were drawn."""

    def own(names: Sequence[str]) -> list[str]:
        return [name for name in names if keys.known[name].faction == faction]

    present = [keys.known[name].primary for name in (*links, *keys.sure, *keys.bases)]
    needle, all_allied = (any(it.has(kind) for it in present) for kind in ("copy-ship", "ally-to-all"))
    per_ship = sum(it.amount("combat-per-ship") for it in present)
    bonus = (0, per_ship) if keys.prefer == "trade" else (per_ship, 0)
    held, bases, wanted = own([*links, *keys.sure]), own(keys.bases), Counter(own(keys.with_))
    pool = [name for name in own(keys.cards) if not _links_factions(keys.known[name])]
    parts: Counter[_Part] = Counter()
    for size in range(min(most, len(pool)) + 1):
        for drawn, ways in hands(pool, size):
            cards = [keys.known[name] for name in (*drawn, *held, *bases)]
            allied, worth, copy = all_allied or len(cards) > 1, (0, 0), (0, 0)
            for card in cards:
                primary, ally = _worth(card.primary, keys.prefer), _worth(card.ally, keys.prefer)
                worth = _plus(worth, primary, ally if allied else (0, 0), (0, 0) if card.is_base else bonus)
                if needle and not card.is_base:  # the copy is allied, and so is its model from then on
                    copy = max(copy, _plus(primary, ally, (0, 0) if allied else ally))
            parts[_Part(size, worth, copy, not wanted or wanted <= Counter([*drawn, *held]))] += ways
    return parts


def _outcomes(keys: Hand, size: int) -> Iterator[tuple[int, int, bool, int]]:
    """Trade, Combat, whether `with` holds, and the number of hands like that."""
    needles = sum(keys.known[name].primary.has("copy-ship") for name in keys.sure)
    linking = [name for name in keys.cards if _links_factions(keys.known[name])]
    for links, link_ways in (found for count in range(size + 1) for found in hands(linking, count)):
        totals = Counter({_Part(len(links)): link_ways})
        for faction in {card.faction for card in keys.known.values()}:
            before, totals = totals, Counter()
            for part, ways in _faction_parts(keys, faction, links, size - len(links)).items():
                for total, total_ways in before.items():
                    if total.drawn + part.drawn <= size:
                        totals[total + part] += ways * total_ways
        copies = needles + sum(keys.known[name].primary.has("copy-ship") for name in links)
        for total, ways in totals.items():
            if total.drawn == size:
                first, second = _plus(total.worth, *[total.copy] * copies)
                yield *((first, second) if keys.prefer == "trade" else (second, first)), total.has_wanted, ways


def hand_odds(keys: Hand) -> Result:
    size = _size(keys)
    hands_in_all, meeting = comb(len(keys.cards), size), 0
    spread: dict[str, Counter[int]] = {"Trade": Counter(), "Combat": Counter()}
    for trade, combat, has_wanted, ways in _outcomes(keys, size):
        spread["Trade"][trade] += ways
        spread["Combat"][combat] += ways
        meeting += ways * (has_wanted and trade >= keys.trade and combat >= keys.combat)
    trade_mean, combat_mean = (sum(n * ways for n, ways in it.items()) / hands_in_all for it in spread.values())
    conditions = [f"{n}+ {pool}" for pool, n in (("Trade", keys.trade), ("Combat", keys.combat)) if n]
    conditions += [f"{counted(keys.with_)} in hand"] if keys.with_ else []
    blocks: list[Block] = [Line(_described(keys, size))]
    if conditions:
        chance = f"{percent(meeting / hands_in_all)} ({meeting} of {plural(hands_in_all, 'hand')})"
        blocks.append(Line(f"Chance of {joined(conditions)}: {chance}.", "heading"))
    blocks.append(Line(f"On average {trade_mean:.2f} Trade and {combat_mean:.2f} Combat.", "heading"))
    blocks.append(Bars([bar for pool, ways in spread.items() for bar in _at_least(pool, ways)]))
    assumed = f'Exact. Allies count; draws, scrap abilities and owed discards don\'t. An "or" gives {keys.prefer}.'
    value = {"mean_trade": trade_mean, "mean_combat": combat_mean, "chance": meeting / hands_in_all, "method": "exact"}
    return Result(value, [*blocks, Line(assumed, "quiet")])


def _size(keys: Hand) -> int:
    require_bases(keys.known, keys.bases)
    if not (keys.cards or keys.sure or keys.player):
        raise Invalid('This needs cards= (the cards to draw from), such as "cards=8 scout, 2 viper".')
    if needles := [name for name in keys.cards + keys.sure if keys.known[name].primary.has("copy-ship")][1:]:
        raise Refused("components", f"The odds allow for one {needles[0]} or other copying ship, as the box has.")
    size = min(max(0, HAND_SIZE - len(keys.sure)), len(keys.cards)) if keys.draw is None else keys.draw
    if size > len(keys.cards):
        raise Refused("empty-draw", f"{plural(size, 'card')} can't be drawn from {len(keys.cards)}.")
    return size


def _described(keys: Hand, size: int) -> str:
    parts = [counted(sorted(keys.sure))] if keys.sure else []
    parts += [f"{size} drawn from {counted(sorted(keys.cards))}"] if size else []
    bases = f" In play: {counted(keys.bases)}." if keys.bases else ""
    return f"{f'The hand of {keys.player}' if keys.player else 'Hand'}: {', plus '.join(parts) or 'no card'}.{bases}"


def _at_least(pool: str, ways: Counter[int]) -> list[tuple[str, float]]:
    """The chance of each amount or more, leaving out the least, which is certain."""
    amounts = sorted(ways)[1:] or list(ways)
    every = -(-len(amounts) // MOST_BARS)
    return [(f"{n}+ {pool}", sum(ways[m] for m in ways if m >= n) / ways.total()) for n in amounts[::every]]


def _from_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """The hand that the waiting player holds, or the one that `end` would draw now."""
    player = clone(state.player(given.get("player", state.turn.player)))
    if "cards" in given:
        return {"bases": state.bases(player), "box": state.box}
    if player.name == state.turn.player:
        if player.hand:
            text = (
                f"{player.name}'s next hand depends on the {plural(player.hand, 'card')} still held: play them first."
            )
            raise Refused("draw-phase", f"{text} `odds hand player={state.opponent.name}` works now.")
        clear_ships(state, player)
        draw(player, HAND_SIZE)
    unknown = {"cards": player.shuffled, "draw": player.drawn}
    return unknown | {"sure": player.certain, "bases": state.bases(player), "box": state.box, "player": player.name}


HAND = Calculator("odds", "hand", "what a hand will be worth", Hand, hand_odds, _from_the_table, without=("box",))
