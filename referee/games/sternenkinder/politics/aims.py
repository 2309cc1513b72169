"""Naming a war's objectives."""

from collections.abc import Iterator
from typing import cast

from referee.english import counted, plural
from referee.games.sternenkinder.bookkeeping.aims import OF_A_CASUS, grievances
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.records import Aim, AimKind, War
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.words import PIECE, side_at
from referee.language.names import resolve
from referee.language.signature import Parts
from referee.language.slots import ListOf, Misfit, Number, Offer, Slot

RULE = "war-objectives"
KINDS = ("conquer", "destroy", "win", *OF_A_CASUS)
MOST_VICTORIES = 20


class _Aims(Slot[list[Aim], State]):
    """`conquer 3.7`, or `win 2` for two victories."""

    def read(self, text: str, state: State) -> list[Aim]:
        typed, _, target = text.strip().partition(" ")
        if not target:
            raise Misfit(f'"{text}" is no war objective, such as `conquer 3.7`, `destroy 3.7` or `win 2`.')
        kind = cast(AimKind, resolve(typed, KINDS, "war objective", aliases={"raze": "destroy", "unblock": "free"}))
        if kind == "win":
            return [Aim("win") for _ in range(Number(1, MOST_VICTORIES).read(target, state))]
        return [Aim(kind, (PIECE if kind == "expel" else HEX).read(target, state))]


def _offers(at: At) -> Iterator[Offer]:
    """`at.given` has the enemy."""
    state, enemy = at.state, at.given["enemy"]
    named = [str(aim) for aims in at.items for aim in aims]
    yield from (str(aim) for aim in grievances(state, side_at(at), enemy) if str(aim) not in named)
    taken = {aim.target for aims in at.items for aim in aims}
    yield from (f"{kind} {label}" for kind in KINDS[:2] for label in state.planets(enemy) if label not in taken)
    if "win a battle" not in named:
        yield Parts("win N", n=Number(1, MOST_VICTORIES))


AIMS = ListOf(_Aims().offering(_offers), counts=False)


def name_aims(play: Stern, war: War, aims: list[Aim]) -> None:
    """Each takes the place of an objective that has no name yet."""
    state = play.state
    causes = grievances(state, state.player(war.attacker), state.player(war.defender))
    for aim in aims:
        if aim.kind in OF_A_CASUS:
            found = [it for it in causes if (it.kind, it.target) == (aim.kind, aim.target)]
            known = f"Those are {counted(map(str, causes))}." if causes else "There is none on the map."
            play.insist(found, RULE, f"`{aim}` is no cause that {war.defender} has given. {known}")
            aim = found[0]
        elif aim.kind != "win":
            is_theirs = state.at(aim.target).owner in war.enemies_of(war.attacker)
            play.insist(is_theirs, RULE, f"{aim.target} is no planet of the enemy's.")
        twice = aim.target and any(it.target == aim.target for it in war.aims)
        play.require(not twice, RULE, f"{aim.target} is an objective already.")
        war.aims.append(aim)


def set_objectives(play: Stern, war: War, aims: list[Aim], *, with_cause: bool) -> None:
    """As the war opens. A casus belli's own must be among them, and fill those without a name."""
    state = play.state
    name_aims(play, war, aims)
    causes = grievances(state, state.player(war.attacker), state.player(war.defender)) if with_cause else []
    causes = [cause for cause in causes if all(it.target != cause.target for it in war.aims)]
    lacking = bool(causes) and not any(aim.kind in OF_A_CASUS for aim in war.aims)
    war.aims += causes[: max(war.objectives - len(war.aims), lacking)]
    war.objectives = max(war.objectives, len(war.aims))
    if war.aims:
        play.instruct(f"{war.attacker} marks: {counted(map(str, war.aims))}. The referee scores that by itself.")
    if unnamed := war.objectives - len(war.aims):
        line = f"objective {war.defender}"
        play.instruct(f"{war.attacker} marks {plural(unnamed, 'war objective')}, and types `{line}` for each met.")
        play.say(f"Named ones score themselves: `{line} to conquer HEX`, or `destroy HEX`, or `win N`.")
