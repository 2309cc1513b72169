"""The odds of each mode, as numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.chance.effort import Budget, TooLarge, budgeted
from referee.chance.methods import work_out
from referee.engine.state import clone
from referee.games.sternenkinder.battles import lineup, policy, rounds
from referee.games.sternenkinder.battles.bombardment import Planet, bombarding_shots
from referee.games.sternenkinder.battles.keys import BombardKeys, Keys, ShotKeys
from referee.games.sternenkinder.battles.odds.exchanges import exact_exchanges
from referee.games.sternenkinder.battles.odds.limited import exact_rounds
from referee.games.sternenkinder.battles.odds.outcomes import Punch, Tally, hit_chances, punch_of
from referee.games.sternenkinder.battles.odds.volleys import exact_fast, exact_shot
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import ROLES, Battle, Layers, Role
from referee.games.sternenkinder.battles.umpire import MUTE

if TYPE_CHECKING:
    from referee.games.sternenkinder.battles.odds.bulk.batches import Simulation

T = TypeVar("T", bound=Hashable)
READING_WORK = 80  # for each weapon that was typed
LUCKY_WORK = 200_000  # for one battle with loaded dice
QUIET_ROUNDS = 3  # before a battle with loaded dice is tested for a stalemate


class Odds(Struct):
    """`chances` has the three endings and whatever else a mode gives. `runs` is 0 if they are exact.

    A simulation that had to leave battles undecided says after which round it `stopped`.
    """

    chances: dict[str, float]
    expected: dict[str, float]
    runs: int = 0
    stopped: int = 0


def _simulation(keys: Keys, budget: Budget) -> "Simulation":
    from referee.games.sternenkinder.battles.odds.bulk.batches import Simulation

    return Simulation(keys, budget)


def _work_out(
    keys: lineup.SidesKeys | ShotKeys | BombardKeys,
    exactly: Callable[[Budget], Odds],
    simulate: Callable[[Budget], Odds],
) -> Odds:
    weapons = sum(len(design.arms) for design in {*keys.attackers, *keys.defenders})
    return work_out(keys.method, keys.runs, exactly, simulate, READING_WORK * weapons)


def _shares(counts: Counter[T]) -> dict[T, float]:
    runs = counts.total()
    return {result: count / runs for result, count in counts.items()}


def _split(spread: Mapping[T, float], test: Callable[[T], object]) -> float:
    """The chance that the test holds: exactly 0 or 1 only if that is certain."""
    yes, no = ([chance for it, chance in spread.items() if bool(test(it)) == side] for side in (True, False))
    return _uncertain(sum(yes)) if yes and no else float(bool(yes))


def _uncertain(chance: float) -> float:
    """Keeps rounding from making a certainty."""
    return min(max(chance, 1e-300), 1 - 1e-15)


def battle_odds(keys: lineup.SidesKeys) -> Odds:
    battle = lineup.battle_for(keys)
    rounds.start(MUTE, battle)

    def exactly(budget: Budget) -> Odds:
        tally = _exactly(clone(battle), keys.rounds, budget)
        endings = zip(ROLES, ("attacker", "holds"), (tally.attacker, tally.holds), strict=True)
        faint = [name for role, name, chance in endings if not (chance or keys.rounds) and _can_win(role, battle)]
        return _battle_odds(tally, faint)

    def simulate(budget: Budget) -> Odds:
        tally, simulation = Tally(), _simulation(keys, budget)
        ends = simulation.battles(battle) if battle.stage != "over" else Counter({_left(battle): keys.runs or 1})
        for survivors, share in _shares(ends).items():
            tally.add(share, *survivors)
        return replace(_battle_odds(tally, []), runs=ends.total(), stopped=simulation.stopped)

    return _work_out(keys, exactly, simulate)


def _battle_odds(tally: Tally, faint: list[str]) -> Odds:
    """The `faint` endings are too unlikely for a float, and yet not impossible."""
    endings = {"attacker": tally.attacker, "holds": tally.holds, "mutual": tally.mutual, "draw": tally.draw}
    possible = {name: chance for name, chance in endings.items() if chance or name in faint}
    groups = {"attacker": ["attacker"], "defender": ["holds", "mutual"], "mutual": ["mutual"], "draw": ["draw"]}
    chances = {name: _split(possible, group.__contains__) for name, group in groups.items()}
    return Odds(chances, {"attacker_left": tally.attacker_left, "defender_left": tally.defender_left})


def _exactly(battle: Battle, last_round: int | None, budget: Budget) -> Tally:
    if battle.stage == "over":
        tally = Tally()
        tally.add(1.0, *_left(battle))
        return tally
    if battle.mode != "ground" and any(unit.has("rolling-barrage") for unit in battle.units):
        raise TooLarge  # only the ground's exact odds follow damage from one unit on to the next
    if last_round:
        return exact_rounds(battle, last_round, budget)
    return exact_fast(battle, budget) if battle.mode == "fast" else exact_exchanges(battle, budget)


def _left(battle: Battle) -> tuple[int, int]:
    return len(battle.attacker.active), len(battle.defender.active)


class _Metered(policy.Loaded):
    def __init__(self, lucky: Role, budget: Budget, units: int) -> None:
        super().__init__(lucky)
        self.budget, self.units = budget, units

    def dice(self, shot: Shot) -> list[int]:
        self.budget.spend(20 + 0.3 * self.units + 0.1 * shot.dice)
        return super().dice(shot)

    def turn_ends(self, battle: Battle) -> None:
        self.budget.spend(5 + 0.3 * self.units)


def _can_win(role: Role, start: Battle) -> bool:
    """With the best of luck. Where that takes too long to find out, it isn't ruled out."""
    battle = clone(start)
    try:
        with budgeted(LUCKY_WORK) as budget:
            policy.fight(_Metered(role, budget, len(battle.units)), battle, QUIET_ROUNDS)
    except TooLarge:
        return True
    attackers, defenders = _left(battle)
    return bool(attackers and not defenders if role == "attacker" else defenders and not attackers)


def _all_or_nothing(destroyed: float, standing: float) -> dict[str, float]:
    return {"attacker": destroyed, "defender": standing, "draw": 0.0}


def shot_odds(keys: ShotKeys) -> Odds:
    whole = lineup.duel_for(keys)[0].defender.units[0].layers

    def odds(spread: Mapping[Layers, float], runs: int = 0) -> Odds:
        chances = _all_or_nothing(_split(spread, lambda left: not left[2]), _split(spread, lambda left: left[2]))
        hull = sum(left[2] * chance for left, chance in spread.items())
        return Odds(chances | {"unharmed": _split(spread, lambda left: left == whole)}, {"hull": hull}, runs)

    def simulate(budget: Budget) -> Odds:
        ends = _simulation(keys, budget).shots(*lineup.duel_for(keys))
        return odds(_shares(ends), ends.total())

    return _work_out(keys, lambda budget: odds(exact_shot(*lineup.duel_for(keys), budget)), simulate)


def bombardment_odds(keys: BombardKeys) -> Odds:
    planet, shots = lineup.planet_for(keys), bombarding_shots(keys.attackers, keys)

    def odds(
        spread: Mapping[T, float], defended: Callable[[T], object], settled: Callable[[T], object]
    ) -> dict[str, float]:
        chances = _all_or_nothing(_split(spread, lambda it: not defended(it)), _split(spread, defended))
        return chances | {"colony_lost": _split(spread, lambda it: not settled(it))}

    def exactly(budget: Budget) -> Odds:
        spread, hits = _exact_bombardment(shots, planet, budget)
        return Odds(odds(spread, lambda it: any(map(any, it.layers)), lambda it: it.colony), {"hits": hits})

    def simulate(budget: Budget) -> Odds:
        ends = _simulation(keys, budget).bombardments(shots, planet)
        spread = _shares(ends)
        hits = sum(end[0] * share for end, share in spread.items())
        return Odds(odds(spread, lambda it: it[1], lambda it: it[2]), {"hits": hits}, ends.total())

    return _work_out(keys, exactly, simulate)


def _exact_bombardment(shots: list[Shot], planet: Planet, budget: Budget) -> tuple[dict[Planet, float], float]:
    """Planets go by their numbers, which are quicker to look up."""
    planets, numbers = [planet], {planet: 0}
    successors: dict[Punch, dict[int, int]] = defaultdict(dict)

    def strike(number: int, shot: Shot) -> int:
        budget.spend(10 + 0.2 * len(planet.layers) + 0.2 * len(shot.profile.damage), 400 + 8 * len(planet.layers))
        after = planets[number].struck(shot)
        if numbers.setdefault(after, len(planets)) == len(planets):
            planets.append(after)
        return numbers[after]

    spread, expected = {0: 1.0}, 0.0
    for done, shot in enumerate(shots):
        chances, struck = hit_chances(shot), successors[punch_of(shot)]
        expected += sum(hits * chance for hits, chance in enumerate(chances))
        budget.done, work = done / len(shots), (len(spread) + 1) * (0.3 + 0.16 * len(chances))
        budget.expect(work * (len(shots) - done) / 20)
        budget.spend(6 + work)
        before, spread = spread, defaultdict(float)
        for left, weight in before.items():
            for chance in chances:
                if chance:
                    spread[left] += weight * chance
                if left not in struck:
                    struck[left] = strike(left, shot)
                left = struck[left]
    return {planets[number]: chance for number, chance in spread.items()}, expected
