"""Rolling, rerolling and the converter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from referee.engine.questions import Roll
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.games.tiny_epic_galaxies.arguments import DIE, FACE, Dice
from referee.games.tiny_epic_galaxies.components import CONVERTER_SLOTS, ENERGY, FACES, UNKNOWN, in_face_order
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.short_forms import readings
from referee.games.tiny_epic_galaxies.state import Galaxies, State, Turn
from referee.language.cursor import Cursor
from referee.language.slots import Slot

verbs = Verbs()
CONVERTED_DICE = CONVERTER_SLOTS + 1


class PoolRoll(Roll[str]):
    """Asks for the pool's untold dice. Each counts as soon as it is told, and an action leaves the rest unknown."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn.player, "What do the dice show?", "rolling", 0, FACES, Dice(FACE), gives_way=True)

    def is_open(self, play: Galaxies) -> bool:
        turn = play.state.turn
        while turn.untold and play.spare_dice:
            turn.close_late_follows()
            turn.pool.remove(UNKNOWN)
            put_in_pool(turn, play.spare_dice.pop(0))
            turn.untold -= 1
        if play.spare_dice:
            play.warn(f"More dice than {self.who} has to roll, so not needed: {counted(play.spare_dice)}.")
            play.spare_dice.clear()
        self.count = turn.untold
        return turn.untold > 0

    def declined(self, play: Galaxies) -> None:
        play.state.turn.untold = 0

    def slots(self, play: Galaxies) -> Mapping[str, Slot[Any]]:
        """No die carries on to another roll."""
        return {"dice": Dice(FACE.offering(lambda at: FACES if len(at.items) < self.count else ()), parted_by=" ")}

    def with_verb(self, play: Galaxies, text: str) -> list[str]:
        return super().with_verb(play, text) + readings(play.state, text)

    def hint(self, play: Galaxies) -> str:
        example = " ".join(("m", "en", "d", "co", "cu", "ec", "m")[: self.count])
        return f"{plural(self.count, 'die', 'dice')}, like `dice {example}`; or `roll`; or just play them untold"


def ask_for_dice(play: Galaxies) -> None:
    play.ask(PoolRoll(play.state.turn))


def put_in_pool(turn: Turn, face: str) -> None:
    turn.pool = in_face_order([*turn.pool, face])


def throw(turn: Turn, count: int) -> None:
    """Adds freshly rolled dice to the pool."""
    turn.pool += [UNKNOWN] * count
    turn.untold = count


def dice_for(pool: list[str], faces: list[str]) -> list[str]:
    """For each face, a die that shows it, else an unknown one. Faces with neither are left out."""
    left, found = list(pool), []
    for face in faces:
        if (die := face if face in left else UNKNOWN) in left:
            left.remove(die)
            found.append(die)
    return in_face_order(found)


def nameable(pool: list[str], named: Sequence[str]) -> list[str]:
    """What the next die can be called, once those are named. An unknown one answers to any face."""
    left = list(Counter(pool) - Counter(dice_for(pool, list(named))))
    return [*left, *FACES] if UNKNOWN in left else left


def pool_dice(count: int | None = None) -> Dice:
    """Reads dice, and builds that many of the pool's, or without a count, any number."""

    def next_dice(at: Cursor[Any]) -> list[str]:
        return [] if len(at.items) == count else nameable(at.state.turn.pool, at.items)

    return Dice(DIE.offering(next_dice), enough=lambda at: count in (None, len(at.items)), parted_by=" ")


def take(play: Galaxies, faces: list[str], rule: str) -> None:
    """Takes those dice out of the pool."""
    turn = play.state.turn
    found = dice_for(turn.pool, faces)
    play.require(len(found) == len(faces), rule, lacking(turn, faces))
    for die in found:
        turn.pool.remove(die)
    turn.untold = min(turn.untold, turn.pool.count(UNKNOWN))  # a forced move may come before the roll is asked for


def lacking(turn: Turn, faces: list[str]) -> str:
    left = f"has only {counted(turn.pool)}" if turn.pool else "has no dice"
    return f"That needs {counted(faces)}, and {turn.player} {left} left."


def handfuls(pool: list[str], *sizes: int) -> list[list[str]]:
    """The different ways to pick that many dice."""
    return [list(dice) for size in sizes for dice in dict.fromkeys(combinations(in_face_order(pool), size))]


def require_roller(play: Galaxies) -> None:
    """What only the turn's player does. It ends the chance to follow the last die."""
    play.insist(play.state.started, "setup", "The planets of the row must be named first.")
    play.require_turn(play.state.turn.player)
    play.state.turn.close_late_follows()
    play.state.turn.leads = []


def _rerolls(state: State) -> Iterator[str]:
    yield "reroll"
    yield from (f"reroll {face}" for face in dict.fromkeys(state.turn.pool) if face != UNKNOWN)


@verbs.add(
    "reroll [FACES]",
    "rerolls those dice, or all; free once, then 1 energy",
    example="reroll move, colony",
    candidates=_rerolls,
    faces=pool_dice(),
)
def reroll(play: Galaxies, faces: list[str] | None = None) -> None:
    require_roller(play)
    turn, player = play.state.turn, play.state.roller
    play.insist(turn.pool, "rerolling", f"{player.name} has no unactivated die to reroll.")
    had = len(turn.pool)
    take(play, faces or list(turn.pool), "rerolling")
    count = had - len(turn.pool)
    play.insist(count, "rerolling", lacking(turn, faces or []))
    play.report(player.name, f"rerolls {plural(count, 'die', 'dice')}{'' if turn.rerolls else ' for free'}")
    if turn.rerolls:
        play.require(player.energy, "rerolling", f"The free reroll is used, and {player.name} has no energy to pay.")
        adjust(play, player, ENERGY, -1)
    turn.rerolls += 1
    throw(turn, count)


def _needs_no_naming(pool: list[str]) -> bool:
    return len(pool) == CONVERTED_DICE or set(pool) == {UNKNOWN}


def _conversions(state: State) -> Iterator[str]:
    """Where the dice must be named, one choice of them stands for all."""
    pool = state.turn.pool
    named = [] if _needs_no_naming(pool) else pool[-CONVERTED_DICE:]
    dice = f"{', '.join(named)} " if named else ""
    return (f"convert {dice}to {face}" for face in FACES if face not in named[-1:])


@verbs.add(
    "convert [FACES] to FACE",
    "spends two dice and turns a third, once a turn",
    example="convert move, move, energy to colony",
    candidates=_conversions,
    faces=pool_dice(CONVERTED_DICE),
    face=FACE,
)
def convert(play: Galaxies, face: str, faces: list[str] | None = None) -> None:
    require_roller(play)
    turn = play.state.turn
    play.require(not turn.converted, "converter", "The converter has been used this turn.")
    needs = "The converter takes three unactivated dice, two to spend and one to turn"
    play.insist(len(turn.pool) >= CONVERTED_DICE, "converter", f"{needs}, and {turn.player} has {len(turn.pool)}.")
    if faces is None and _needs_no_naming(turn.pool):
        faces = turn.pool[:CONVERTED_DICE]
    faces = faces or []
    play.insist(len(faces) == CONVERTED_DICE, "converter", f"{needs}. Name them: `convert A, B, C to {face}`.")
    play.insist(len(dice_for(turn.pool, faces)) == CONVERTED_DICE, "converter", lacking(turn, faces))
    take(play, faces, "converter")
    put_in_pool(turn, face)
    turn.converted = True
    play.instruct(f"{turn.player}: put two dice in the converter, and turn the third to {face}.")
