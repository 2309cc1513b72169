"""`odds hand`: what a hand will be worth."""

from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import Annotated, Any, Literal

from msgspec import Struct

from referee.blocks import Bars, Block, Line
from referee.chance.effort import Budget
from referee.chance.methods import METHODS, MOST_RUNS, Method, Sample, margin, seed_or_usual, unproven, work_out
from referee.engine.state import clone
from referee.engine.sums import Calculator, Result
from referee.english import counted, joined, percent, plural
from referee.errors import Invalid, Refused
from referee.games.star_realms import hand_counting, hand_listing
from referee.games.star_realms.cards import Box, is_plain
from referee.games.star_realms.hand import draw
from referee.games.star_realms.hand_counting import Deal, Outcome
from referee.games.star_realms.lethal import AtTheTable, require_bases, too_many
from referee.games.star_realms.naming import PILE, box_for
from referee.games.star_realms.powers import has_word
from referee.games.star_realms.state import HAND_SIZE, Player, State
from referee.games.star_realms.turn import clear_ships, dock
from referee.language.keys import Key
from referee.language.slots import Number

DRAWN = Number(0, 10)
MOST_BARS = 7
MOST_HOPED = 20  # more copies than any hand holds
ASSUMED = "Allies count; draws, scrap abilities and owed discards don't."


class Hand(Struct, kw_only=True):
    cards: Annotated[list[str], Key("the cards to draw from", PILE)] = []
    sure: Annotated[list[str], Key("cards certainly in hand", PILE)] = []
    draw: Annotated[int | None, Key("how many are drawn; by default up to a hand of five", DRAWN)] = None
    bases: Annotated[list[str], Key("bases and gambits in play", PILE)] = []
    prefer: Annotated[Literal["trade", "combat"], Key('what an "or" gives')] = "trade"
    trade: Annotated[int, Key("condition: at least this much Trade")] = 0
    combat: Annotated[int, Key("condition: at least this much Combat")] = 0
    with_: Annotated[list[str], Key("condition: these cards are in hand", PILE)] = []
    player: Annotated[str | None, Key("at the table: whose hand", AtTheTable("odds hand"))] = None
    method: Annotated[Method, Key(METHODS)] = "best"
    runs: Annotated[int | None, Key("how many hands a simulation deals", Number(1, MOST_RUNS))] = None
    seed: Annotated[int | None, Key("of a simulation, given as --seed", rare=True)] = None
    box: Annotated[Box | None, Key("the table's cards")] = None

    @property
    def known(self) -> Box:
        return self.box or box_for(self.named)

    @property
    def named(self) -> list[str]:
        return self.cards + self.sure + self.bases + self.with_


def _outcomes(keys: Hand, deal: Deal) -> tuple[Counter[Outcome], bool]:
    """The hands by their outcome, and whether those are all there are."""
    counting = hand_counting if all(is_plain(deal.box[name]) for name in keys.named) else hand_listing

    def simulate(budget: Budget) -> tuple[Counter[Outcome], bool]:
        return hand_listing.sampled(deal, budget, seed_or_usual(keys.seed), keys.runs), False

    return work_out(keys.method, keys.runs, lambda budget: (counting.outcomes(deal, budget), True), simulate)


def hand_odds(keys: Hand) -> Result:
    size = _size(keys)
    deal = Deal(keys.known, keys.cards, size, keys.sure, keys.bases, keys.with_, keys.prefer)
    counts, is_exact = _outcomes(keys, deal)
    trade: Counter[int] = Counter()
    combat: Counter[int] = Counter()
    meeting = 0
    for outcome, ways in counts.items():
        trade[outcome.trade] += ways
        combat[outcome.combat] += ways
        if outcome.has_wanted and outcome.trade >= keys.trade and outcome.combat >= keys.combat:
            meeting += ways
    chance = shown = meeting / counts.total()
    bars = _at_least("Trade", trade) + _at_least("Combat", combat)
    value: dict[str, Any] = {"mean_trade": _mean(trade), "mean_combat": _mean(combat), "chance": chance}
    value["method"], method = "exact", "Exact."
    if not is_exact:
        off = margin([chance, *(share for _, share in bars)], counts.total())
        sample = Sample("hand", keys.method, counts.total(), seed_or_usual(keys.seed), off)
        value, method = value | sample.value, str(sample)
        shown, bars = unproven(chance), [(label, unproven(share)) for label, share in bars]

    blocks: list[Block] = [Line(_described(keys, size))]
    if conditions := _conditions(keys):
        share = f"{meeting} of {plural(counts.total(), 'hand')}"
        blocks.append(Line(f"Chance of {conditions}: {percent(shown)} ({share}).", "heading"))
    blocks += [
        Line(f"On average {_mean(trade):.2f} Trade and {_mean(combat):.2f} Combat.", "heading"),
        Bars(bars),
        Line(f'{method} {ASSUMED} An "or" gives {keys.prefer}.', "quiet"),
    ]
    if left_out := hand_listing.left_out(deal.box, keys.named):
        blocks.append(Line(f"Left out, as it depends on the turn: the extra gains of {joined(left_out)}.", "quiet"))
    return Result(value, [*blocks, *too_many(deal.box, keys.cards + keys.sure + keys.bases)])


def _mean(ways: Counter[int]) -> float:
    return sum(amount * count for amount, count in ways.items()) / ways.total()


def _conditions(keys: Hand) -> str:
    parts = [f"{least}+ {pool}" for pool, least in (("Trade", keys.trade), ("Combat", keys.combat)) if least]
    parts += [f"{counted(keys.with_)} in hand"] if keys.with_ else []
    return joined(parts) if parts else ""


def _size(keys: Hand) -> int:
    box = keys.known
    require_bases(box, [name for name in keys.bases if box[name].kind != "gambit"])
    for card in (box[name] for name in keys.cards + keys.sure):
        if not card.is_held_in_hand:
            raise Refused("hidden-cards", f"A {card.kind} such as {card.name} is never in hand.")
    if not (keys.cards or keys.sure or keys.player):
        raise Invalid('This needs cards= (the cards to draw from), such as "cards=8 scout, 2 viper".')
    needles = [name for name in keys.cards + keys.sure if has_word(box[name], "copy-ship")]
    if len(needles) > 1:
        raise Refused("components", f"The odds allow for one {needles[0]} or other copying ship, as the box has.")
    size = min(max(0, HAND_SIZE - len(keys.sure)), len(keys.cards)) if keys.draw is None else keys.draw
    if size > len(keys.cards):
        raise Refused("empty-draw", f"{plural(size, 'card')} can't be drawn from {len(keys.cards)}.")
    return size


def _described(keys: Hand, size: int) -> str:
    parts = [counted(sorted(keys.sure))] if keys.sure else []
    parts += [f"{size} drawn from {counted(sorted(keys.cards))}"] if size else []
    bases = f" In play: {counted(keys.bases)}." if keys.bases else ""
    whose = f"The hand of {keys.player}" if keys.player else "Hand"
    return f"{whose}: {', plus '.join(parts) or 'no card'}.{bases}"


def _at_least(pool: str, ways: Counter[int]) -> list[tuple[str, float]]:
    """The chance of each amount or more, leaving out the least, which is certain."""
    amounts = sorted(ways)[1:] or list(ways)
    every = ceil(len(amounts) / MOST_BARS)
    return [(f"{n}+ {pool}", sum(ways[m] for m in ways if m >= n) / ways.total()) for n in amounts[::every]]


def _lasting(state: State, player: Player) -> list[str]:
    return state.bases(player) + [name for name in state.others_in_play(player) if state.box[name].kind == "gambit"]


def _from_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """The hand that the waiting player holds, or the one that `end` would draw now."""
    player = clone(state.player(given.get("player", state.turn.player)))
    if "cards" in given:
        return {"bases": _lasting(state, player), "box": state.box}
    if player.name == state.turn.player:
        if player.hand:
            text = f"{player.name}'s next hand depends on the {plural(player.hand, 'card')} still held"
            raise Refused("draw-phase", f"{text}: play them first. `odds hand player={state.opponent.name}` works now.")
        docked = dock(state, player)
        clear_ships(state, player)
        draw(player, player.full_hand)
        player.certain += docked
    return _held(state, player)


def _held(state: State, player: Player) -> dict[str, Any]:
    unknown = {"cards": player.shuffled, "draw": player.drawn}
    return unknown | {"sure": player.certain, "bases": _lasting(state, player), "box": state.box, "player": player.name}


HAND = Calculator(
    "odds", "hand", "what a hand will be worth", Hand, hand_odds, _from_the_table, without=("box", "seed")
)


def hopes(state: State) -> list[str]:
    return [*(name for name, card in state.box.items() if card.is_held_in_hand), "trade", "combat", "hand", "next"]


def chance_of(state: State, name: str, hoped: Mapping[str, int | None]) -> list[Block]:
    """In the hand that the player holds, if that is asked for, or else in the one for the player's next turn."""
    cards = [card for card, count in hoped.items() if card in state.box for _ in range(min(count or 1, MOST_HOPED))]
    trade, combat = hoped.get("trade") or 0, hoped.get("combat") or 0
    if not (cards or trade or combat):
        return []
    player = state.player(name)
    is_held = player.hand and "hand" in hoped and "next" not in hoped
    try:
        keys = _held(state, player) if is_held else _from_the_table(state, {"player": name})
        blocks = hand_odds(Hand(**keys, with_=cards, trade=trade, combat=combat)).blocks
    except Refused as refusal:
        return [Line(str(refusal))]
    return [it for it in blocks if not isinstance(it, Bars)]
