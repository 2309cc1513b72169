"""Exact odds of a battle that stops after so many rounds: probability is carried forward, one round at a time."""

from collections import defaultdict
from functools import cache

from referee.chance.effort import Budget
from referee.games.sternenkinder.battles.odds.exchanges import fronts
from referee.games.sternenkinder.battles.odds.fronts import State
from referee.games.sternenkinder.battles.odds.outcomes import Tally
from referee.games.sternenkinder.battles.odds.volleys import FastBattle, Pose
from referee.games.sternenkinder.battles.shots import absorb
from referee.games.sternenkinder.battles.state import Battle

Masses = dict[tuple[Pose, State], float]


def exact_rounds(battle: Battle, rounds: int, budget: Budget) -> Tally:
    """For a started battle, which is used up. One still undecided counts as a draw. Raises TooLarge."""
    return _volleys(battle, rounds, budget) if battle.mode == "fast" else _exchanges(battle, rounds, budget)


def _exchanges(battle: Battle, rounds: int, budget: Budget) -> Tally:
    red, blue = fronts(battle, budget)
    tally, fighting = Tally(), {(0, 0): 1.0}
    phases = list(zip(red.firepower, blue.firepower, strict=True)) * rounds
    for number, (red_fire, blue_fire) in enumerate(phases):
        budget.done = number / len(phases)
        budget.spend(2)
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (attackers, defenders), mass in fighting.items():
            suffered, dealt = red.under(blue_fire[defenders], attackers), blue.under(red_fire[attackers], defenders)
            budget.spend(4 + 0.3 * len(suffered) + 0.32 * len(suffered) * len(dealt))
            budget.expect(0, 300 * len(after))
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


def _volleys(battle: Battle, rounds: int, budget: Budget) -> Tally:
    waiting: Masses = {(Pose.of(battle), tuple(unit.layers for unit in battle.units)): 1.0}
    fight = FastBattle(battle, budget)
    new_round = cache(fight.new_round)
    for number in range(rounds):
        budget.done = number / rounds
        firing, waiting = waiting, defaultdict(float)
        while firing:
            after: Masses = defaultdict(float)
            for (pose, damage), mass in firing.items():
                budget.expect(0, (250 + 8 * len(damage)) * (len(firing) + len(after) + len(waiting)))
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
    fight.budget.spend((len(found) + 1) * (2 + 0.05 * len(damage)) + 0.2 * step.felt)
    return found
