"""The steps that spend, turn or reroll unactivated dice."""

from collections.abc import Sequence

from referee.english import counted, plural
from referee.games.tiny_epic_galaxies.arguments import DIE, Dice
from referee.games.tiny_epic_galaxies.choices import choose
from referee.games.tiny_epic_galaxies.components import FACES
from referee.games.tiny_epic_galaxies.dice import (
    ask_for_dice,
    dice_for,
    handfuls,
    lacking,
    nameable,
    pool_dice,
    put_in_pool,
    take,
    throw,
)
from referee.games.tiny_epic_galaxies.state import Galaxies
from referee.games.tiny_epic_galaxies.steps import Actor, Lack, Step, Steps
from referee.language.cursor import Cursor

steps = Steps()


class _Turning(Dice):
    """`OLD, NEW`, or `OLD to NEW`."""

    def read(self, text: str, state: object) -> list[str]:
        return super().read(text.lower().replace(" to ", " "), None)


def _needing(count: int) -> Lack:
    def lacks(actor: Actor, _: Step) -> str:
        left = 0 if actor.following else len(actor.state.turn.pool)
        needed = plural(count, "unactivated die", "unactivated dice")
        return f"It takes {needed}, and {actor.name} has {left}." if left < count else ""

    return lacks


def _choose_dice(play: Galaxies, actor: Actor, question: str, count: int | None) -> list[str]:
    """Takes that many dice out of the pool, or without a count, any number."""
    turn = play.state.turn

    def means(faces: list[str], dice: list[str]) -> bool:
        return len(faces) == len(dice) and dice_for(turn.pool, faces) == dice

    dice = choose(
        play,
        actor.name,
        question,
        "planet-actions",
        pool_dice(count),
        lambda: handfuls(turn.pool, *([count] if count else range(1, len(turn.pool) + 1))),
        lambda faces: f"Name {count} dice." if count and len(faces) != count else lacking(turn, faces),
        means=means,
        label=counted,
        form="FACES",
    )
    take(play, dice or [], "planet-actions")
    return dice or []


def _forecast_discard(actor: Actor, _: Step) -> None:
    del actor.state.turn.pool[:2]


@steps.add("discard-two", "give up two unactivated dice", _needing(2), _forecast_discard)
def discard_two(play: Galaxies, actor: Actor, step: Step) -> None:
    if dice := _choose_dice(play, actor, "Which two dice are given up?", 2):
        play.instruct(f"{actor.name}: set two dice aside ({counted(dice)}).")


@steps.add("reroll", "reroll any unactivated dice for free", _needing(1))
def reroll(play: Galaxies, actor: Actor, step: Step) -> None:
    if dice := _choose_dice(play, actor, "Which dice are rerolled?", None):
        play.report(actor.name, f"rerolls {plural(len(dice), 'die', 'dice')}")
        throw(play.state.turn, len(dice))
        ask_for_dice(play)


@steps.add("set-die", "turn an unactivated die to any face", _needing(1))
def set_die(play: Galaxies, actor: Actor, step: Step) -> None:
    turn = play.state.turn

    def turnings() -> list[list[str]]:
        """Those that change something come first."""
        pairs = [[old, new] for old in dict.fromkeys(turn.pool) for new in FACES]
        return sorted(pairs, key=lambda pair: pair[0] == pair[1])

    def old_then_new(at: Cursor[object]) -> Sequence[str]:
        if not at.items:
            return nameable(turn.pool, ())
        return FACES if len(at.items) == 1 else ()

    def means(faces: list[str], turning: list[str]) -> bool:
        """The new face is enough where all the dice are alike."""
        *named, new = faces
        old = dice_for(turn.pool, named) if named else sorted(set(turn.pool))
        return len(named) <= 1 and [*old, new] == turning

    turning = choose(
        play,
        actor.name,
        "Which die is turned, and to what?",
        "planet-actions",
        _Turning(DIE.offering(old_then_new), enough=lambda at: len(at.items) == 2),
        turnings,
        lambda _: f"Name an unactivated die ({counted(turn.pool)}), and then its new face.",
        means=means,
        label=", ".join,
        form="OLD, NEW",
    )
    if turning:
        old, new = turning
        take(play, [old], "planet-actions")
        put_in_pool(turn, new)
        play.instruct(f"{actor.name}: turn one die ({old}) to {new}.")
