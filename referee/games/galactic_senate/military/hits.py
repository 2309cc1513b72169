"""What a hit does, in space and on the ground: its damage, and what the defender then soaks up."""

from collections.abc import Callable

from referee.games.galactic_senate.board.placing import damage
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.questions import Field, volley
from referee.games.galactic_senate.model.effects import called_out, on_unit
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.state import Senate
from referee.language.slots import Number


def take_hit(
    play: Senate,
    gunner: Unit,
    victim: Unit,
    stands: Callable[[], bool],
    points: int | None = None,
    soak: int | None = 0,
) -> None:
    """`points` replace the gunner's damage. With a `soak` of None, the defender is asked for it.

    `stands` says whether the shot has outlived the corrections made during a question.
    """

    def own_damage(gaps: Gaps) -> int:
        dealt = gaps.of_unit(gunner, "dmg")
        if gaps.missing:  # asked for together
            gaps(victim.model, "armour")
        return dealt

    if points is None:
        points = worked_out(play, own_damage)
        for term in called_out(play.state, gunner, "dmg"):
            play.say(f"{term.label}.")
    points -= _reported_soak(play, victim, points) if soak is None else soak
    points -= _soaked_by_effects(play, victim, points)
    if points > 0:
        armour = worked_out(play, lambda gaps: gaps.of_unit(victim, "armour"))
        if stands():
            damage(play, victim, points, armour)
            return
    play.say(f"{victim.name} takes no damage.")


def _reported_soak(play: Senate, victim: Unit, points: int) -> int:
    text = f"Roll for {victim.name}'s soak. How much of the {points} damage does it stop?"
    question = Field[int](
        victim.owner, text, "soak", Number(), lambda: ["0"], form="A number", topic="soak", on_no="Nothing is soaked."
    )
    return play.ask(question) or 0


def _soaked_by_effects(play: Senate, victim: Unit, points: int) -> int:
    """No die is asked for once nothing is left to soak."""
    soaked = 0
    for source, effect in on_unit(play.state, victim, "soak"):
        if soaked >= points:
            break
        if most := effect.arguments.get("roll"):
            sides = gap_value(play, "combat", "die")
            text = f"Roll a d{sides} for {victim.name}'s {source.name}: {most} or less soaks {effect.amount}."
            (die,) = volley(play, victim.owner, text, "soak", 1, sides) or play.give_up()
            if die > most:
                play.say(f"{die} against {most} or less: {source.name} soaks nothing.")
                continue
        soaked += effect.amount
        play.say(f"{source.name} soaks {effect.amount}.")
    return soaked
