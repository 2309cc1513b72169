"""Easy combat: both sides roll everything, and then the hits land."""

from collections.abc import Sequence

from referee.games.sternenkinder.battles import rounds
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import inflict, score
from referee.reply import Term


def easy_shots(fleet: Combatant) -> list[Shot]:
    """A fleet rolls before it knows whom it hits, so nothing about a target counts."""
    modifiers = [Term("aim", fleet.aim, "hitting")] if fleet.aim else []
    arms = fleet.design.arms.items()
    return [Shot(fleet, weapon, copies, weapon.main, modifiers) for weapon, copies in arms if weapon.main]


def taker(hulls: Sequence[int], assign: str) -> int | None:
    """Which fleet takes the next hit: the first one alive, or when spreading, the first with most hull."""
    if assign == "focus":
        return next((index for index, hull in enumerate(hulls) if hull), None)
    return hulls.index(max(hulls)) if any(hulls) else None


def play_round(umpire: Umpire, battle: Battle) -> None:
    battle.begun = True
    rolled: list[tuple[Shot, int]] = []
    for side in (battle.attacker, battle.defender):
        shots = [shot for fleet in side.active for shot in easy_shots(fleet) if shot.profile.damage]
        rolled += [(shot, score(umpire, shot, dice)) for shot, dice in zip(shots, umpire.salvo(shots), strict=True)]
    for shot, hits in rolled:
        for _ in range(hits):
            fleets = battle.enemy(shot.shooter.role).active
            index = taker([fleet.hull for fleet in fleets], battle.rules.assign)
            if index is None:
                break
            inflict(umpire, battle, fleets[index], shot.profile.damage, shot)
    if not rounds.decided(battle):
        rounds.end_round(umpire, battle)
    rounds.settle(umpire, battle)
