"""Exact odds of a battle that stops after so many rounds: probability is carried forward, one round at a time."""

from collections import defaultdict
from functools import cache

from referee.games.sternenkinder.battles.odds.fronts import EasyFront, GroundFront, State
from referee.games.sternenkinder.battles.odds.outcomes import Tally, TooLarge
from referee.games.sternenkinder.battles.odds.volleys import FastBattle, Pose
from referee.games.sternenkinder.battles.shots import absorb
from referee.games.sternenkinder.battles.state import ROLES, Battle

MOST_WORK = 5_000_000  # pairs of states, a few seconds' worth
Masses = dict[tuple[Pose, State], float]


def exact_rounds(battle: Battle, rounds: int) -> Tally:
    """For a started battle, which is used up. One still undecided counts as a draw. Raises TooLarge."""
    return _volleys(battle, rounds) if battle.mode == "fast" else _exchanges(battle, rounds)


def _exchanges(battle: Battle, rounds: int) -> Tally:
    kind = EasyFront if battle.mode == "easy" else GroundFront
    red, blue = (kind(battle, role) for role in ROLES)
    tally, work, fighting = Tally(), 0, {(0, 0): 1.0}
    for red_fire, blue_fire in list(zip(red.firepower, blue.firepower, strict=True)) * rounds:
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (attackers, defenders), mass in fighting.items():
            suffered, dealt = red.under(blue_fire[defenders], attackers), blue.under(red_fire[attackers], defenders)
            work += len(suffered) * len(dealt) + 10
            if work > MOST_WORK:
                raise TooLarge
            for left, chance in suffered.items():
                for standing, other_chance in dealt.items():
                    after[left, standing] += mass * chance * other_chance
        fighting = {}
        for (attackers, defenders), mass in after.items():
            if red.alive[attackers] and blue.alive[defenders]:
                fighting[attackers, defenders] = mass
            else:
                tally.add(mass, red.alive[attackers], blue.alive[defenders])
    for (attackers, defenders), mass in fighting.items():
        tally.add(mass, red.alive[attackers], blue.alive[defenders])
    return tally


def _volleys(battle: Battle, rounds: int) -> Tally:
    waiting: Masses = {(Pose.of(battle), tuple(unit.layers for unit in battle.units)): 1.0}
    fight = FastBattle(battle)
    new_round = cache(fight.new_round)
    for _ in range(rounds):
        firing, waiting = waiting, defaultdict(float)
        while firing:
            after: Masses = defaultdict(float)
            for (pose, damage), mass in firing.items():
                onward = _after_a_volley(fight, pose, damage)
                if (rest := 1 - sum(chance for chance, _, _ in onward)) > 1e-14:  # the round's last volley misses
                    onward.append((rest, new_round(pose), damage))
                for chance, following, left in onward:
                    if following.over:
                        fight.end(following, mass * chance)
                    else:
                        (after if following.begun else waiting)[following, left] += mass * chance
            firing = after
    for (pose, _), mass in waiting.items():
        fight.end(pose, mass)
    return fight.tally


def _after_a_volley(fight: FastBattle, pose: Pose, damage: State) -> list[tuple[float, Pose, State]]:
    step = fight.step(pose)
    found = [(chance, following.pose, damage) for chance, following in step.misses]
    for chance, points, spared, killed in step.hits:
        left = absorb(damage[step.target], points, step.shot.weapon if step.shot else None)[0]
        found.append(
            (chance, spared if left[2] else killed, (*damage[: step.target], left, *damage[step.target + 1 :]))
        )
    fight.spend(10 * (len(found) + 1))
    return found
