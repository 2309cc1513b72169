"""`odds roll`: the chance of the faces wanted, and what to reroll."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Struct

from referee.blocks import Bars, Block, Line
from referee.engine.sums import Calculator, Result
from referee.english import counted, joined, percent, plural
from referee.errors import Refused
from referee.games.tiny_epic_galaxies.arguments import FACE, Dice
from referee.games.tiny_epic_galaxies.best_play import BestPlay
from referee.games.tiny_epic_galaxies.components import FACES, LEVELS, MOST_DICE, MOST_HELD, UNKNOWN, in_face_order
from referee.games.tiny_epic_galaxies.state import State
from referee.language.keys import Key
from referee.language.slots import Number

if TYPE_CHECKING:
    from fractions import Fraction

LONGEST_FRACTION_SHOWN = 24


class Wish(Struct):
    want: Annotated[list[str], Key("the faces needed together, such as d,d,move", Dice(FACE))]
    have: Annotated[list[str], Key("unactivated dice already showing", Dice(FACE, may_be_empty=True))] = []
    dice: Annotated[int | None, Key("further dice, still to be rolled (default 4, or 0 with have)")] = None
    free: Annotated[bool, Key("the free reroll is unused")] = True
    energy: Annotated[int, Key("the most rerolls to pay for", Number(0, MOST_HELD))] = 0
    converter: Annotated[bool, Key("the converter may be used")] = True


def roll_odds(wish: Wish) -> Result:
    have = in_face_order(wish.have)
    unrolled = (0 if have else LEVELS[1].dice) if wish.dice is None else wish.dice
    dice = len(have) + unrolled
    if not 1 <= dice <= MOST_DICE:
        text = f"{len(have)} showing and {unrolled} to roll make {dice} dice, and a roll has 1 to {MOST_DICE}."
        raise Refused("rolling", f"{text} Give `have=` or `dice=`.")
    chances, reroll = _best_play(wish, have, dice)
    chance = chances[-1]

    exact = str(chance)
    fraction = f" ({exact})" if 0 < chance < 1 and len(exact) <= LONGEST_FRACTION_SHOWN else ""
    blocks: list[Block] = [
        Line(f"{percent(float(chance))}{fraction} for {counted(in_face_order(wish.want))}.", "heading")
    ]
    if not unrolled:
        blocks.append(Line(_advice(wish, reroll, certain=chance == 1)))
    if wish.energy and 0 < chance < 1:
        blocks.append(Bars([(f"up to {paid} energy", float(it)) for paid, it in enumerate(chances[wish.free :])]))
    blocks.append(Line(_assumptions(wish, unrolled), "quiet"))
    return Result({"chance": float(chance), "exact": exact, "reroll": None if unrolled else reroll}, blocks)


def _best_play(wish: Wish, have: list[str], dice: int) -> tuple[list["Fraction"], list[str]]:
    """The chance with no reroll and with each further one, and what to reroll now if all the dice show."""
    from fractions import Fraction

    if len(wish.want) > dice:
        return [Fraction(0)], []
    best = BestPlay(wish.want, dice, wish.converter)
    chances = [Fraction(*best.chance(have))]
    for _ in range(wish.free + wish.energy):
        best.add_reroll()
        chances.append(Fraction(*best.chance(have)))
    return chances, best.reroll(have) if len(have) == dice else []


def _advice(wish: Wish, reroll: list[str], certain: bool) -> str:
    if reroll:
        return f"Reroll now: {counted(reroll)}."
    lacking = [face for face in wish.want if wish.want.count(face) > wish.have.count(face)]
    return f"Reroll nothing, and convert to {lacking[0]}." if certain and lacking else "Reroll nothing."


def _assumptions(wish: Wish, unrolled: int) -> str:
    parts = [f"{counted(in_face_order(wish.have))} showing"] if wish.have else []
    parts += [f"{plural(unrolled, 'die', 'dice')} to roll"] if unrolled else []
    parts += [f"{'the' if wish.free else 'no'} free reroll", f"{plural(wish.energy, 'paid reroll')}"]
    parts += [f"{'the' if wish.converter else 'no'} converter"]
    return f"Exact, for best play with {joined(parts)}. Energy gained meanwhile and planet actions are left out."


def _from_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """`have` stands for the whole pool, unless `dice` adds to it."""
    turn = state.turn
    means = {"free": not turn.rerolls, "energy": state.roller.energy, "converter": not turn.converted}
    if given.get("have") or not state.started:
        return means
    return means | {"have": [die for die in turn.pool if die != UNKNOWN], "dice": turn.pool.count(UNKNOWN)}


ROLL = Calculator("odds", "roll", "the chance of a set of faces, and what to reroll", Wish, roll_odds, _from_the_table)


def hopes(_: State) -> list[str]:
    return [*FACES, "dice", "die", "reroll"]


def chance_of(state: State, name: str, hoped: Mapping[str, int | None]) -> list[Block]:
    """In one throw if a number of dice is said, or else by best play in the player's turn."""
    want = [face for face in FACES if face in hoped for _ in range(min(hoped[face] or 1, MOST_DICE + 1))]
    if not want:
        return []
    if dice := hoped.get("dice") or hoped.get("die"):
        return roll_odds(Wish(want, dice=dice, free=False, converter=False)).blocks
    if name == state.turn.player and (state.turn.pool or not state.started):
        return roll_odds(Wish(want, **_from_the_table(state, {}))).blocks
    player = state.player(name)
    return roll_odds(Wish(want, dice=LEVELS[player.level].dice, energy=player.energy)).blocks
