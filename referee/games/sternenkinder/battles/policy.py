"""Fighting without a map by the default policy: nobody retreats, scouts, repairs or toggles anything."""

from referee.engine.state import clone
from referee.games.sternenkinder.battles import easy, rounds
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import ROLES, Battle, Combatant, Layers, Role
from referee.games.sternenkinder.battles.targets import ground_shots, ground_targets, next_shot
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import volley

MOST_ROUNDS = 1000


def fight(umpire: Umpire, battle: Battle, patience: int = 0) -> None:
    """Plays a started battle to its end. After `patience` rounds without damage, it tests for a stalemate."""
    umpire.last_round = umpire.last_round or battle.round + MOST_ROUNDS - 1
    quiet, strength = 0, _strength(battle)
    while battle.stage == "combat":
        if quiet == patience and not battle.begun and is_stalemate(battle):
            rounds.call_stalemate(umpire, battle)
            return
        whole = not battle.begun
        play_round(umpire, battle)
        before, strength = strength, _strength(battle)
        quiet = quiet + 1 if whole and strength == before else 0


def _strength(battle: Battle) -> int:
    return sum(unit.shield + unit.armor + unit.hull for unit in battle.units)


def play_round(umpire: Umpire, battle: Battle) -> None:
    """Or what is left of it."""
    if battle.mode == "easy":
        easy.play_round(umpire, battle)
        return
    number = battle.round
    while battle.round == number and (unit := battle.current):
        if battle.mode == "fast":
            while not rounds.decided(battle) and unit.present and (shot := next_shot(battle, unit)):
                volley(umpire, battle, shot)
        elif target := next(ground_targets(battle, unit), None):
            ground_attack(umpire, battle, unit, target)
        rounds.end_turn(umpire, battle, unit)


def ground_attack(umpire: Umpire, battle: Battle, shooter: Combatant, target: Combatant) -> None:
    for shot in ground_shots(battle, shooter, target):
        if target.status == "active":
            volley(umpire, battle, shot)


class Loaded(Umpire):
    """One side rolls nothing but sixes, and the other ones."""

    def __init__(self, lucky: Role) -> None:
        self.lucky = lucky

    def dice(self, shot: Shot) -> list[int]:
        return [6 if shot.shooter.role == self.lucky else 1] * shot.dice


class _Hurt(Exception):
    pass


class _Probe(Loaded):
    def damaged(self, unit: Combatant, before: Layers, points: str) -> None:
        raise _Hurt


def is_stalemate(battle: Battle) -> bool:
    """As a round starts: whether neither side could do damage even with the best of luck.

    Having a target is not enough, since automatic point defense may stop every hit.
    """
    try:
        for lucky in ROLES:
            play_round(_Probe(lucky), clone(battle))
    except _Hurt:
        return False
    return True
