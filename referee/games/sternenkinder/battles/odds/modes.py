"""The odds of each mode, as numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from referee.engine.state import clone
from referee.games.sternenkinder.battles import lineup, policy, rounds
from referee.games.sternenkinder.battles.bombardment import Planet, bombard, bombarding_shots
from referee.games.sternenkinder.battles.keys import BombardKeys, Keys, ShotKeys
from referee.games.sternenkinder.battles.odds.exchanges import exact_exchanges
from referee.games.sternenkinder.battles.odds.limited import exact_rounds
from referee.games.sternenkinder.battles.odds.outcomes import Tally, TooLarge, hit_chances
from referee.games.sternenkinder.battles.odds.volleys import exact_fast, exact_shot
from referee.games.sternenkinder.battles.state import ROLES, Battle, Layers, Role
from referee.games.sternenkinder.battles.umpire import MUTE, Umpire

T = TypeVar("T", bound=Hashable)
USUAL_SEED = 1
QUIET_ROUNDS = 3  # before a simulated battle is tested for a stalemate


class Odds(Struct):
    """`chances` has the three endings and whatever else a mode gives. `runs` is 0 if they are exact."""

    chances: dict[str, float]
    expected: dict[str, float]
    runs: int = 0


def seed_of(keys: Keys) -> int:
    return USUAL_SEED if keys.seed is None else keys.seed


def _sampled(keys: Keys, once: Callable[[Umpire], T]) -> tuple[dict[T, float], int]:
    from referee.games.sternenkinder.battles.odds.simulation import simulate

    results = simulate(once, seed_of(keys), keys.runs)
    return {result: count / len(results) for result, count in Counter(results).items()}, len(results)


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
    tally, runs = None, 0
    if keys.method == "best":
        with suppress(TooLarge):
            tally = _exactly(clone(battle), keys.rounds)
    if tally is None:
        tally, (spread, runs) = Tally(), _sampled(keys, lambda umpire: _survivors(umpire, battle, keys.rounds))
        for survivors, share in spread.items():
            tally.add(share, *survivors)
    endings = {"attacker": tally.attacker, "holds": tally.holds, "mutual": tally.mutual, "draw": tally.draw}
    possible = {name: chance for name, chance in endings.items() if chance}
    for role, name in zip(ROLES, ("attacker", "holds"), strict=True):
        if not (runs or keys.rounds) and name not in possible and _can_win(role, battle):
            possible[name] = 0.0  # too unlikely for a float, and yet not impossible
    groups = {"attacker": ["attacker"], "defender": ["holds", "mutual"], "mutual": ["mutual"], "draw": ["draw"]}
    chances = {name: _split(possible, group.__contains__) for name, group in groups.items()}
    return Odds(chances, {"attacker_left": tally.attacker_left, "defender_left": tally.defender_left}, runs)


def _exactly(battle: Battle, last_round: int | None) -> Tally:
    if battle.stage == "over":
        tally = Tally()
        tally.add(1.0, len(battle.attacker.active), len(battle.defender.active))
        return tally
    if last_round:
        return exact_rounds(battle, last_round)
    return exact_fast(battle) if battle.mode == "fast" else exact_exchanges(battle)


def _survivors(umpire: Umpire, start: Battle, last_round: int | None = None) -> tuple[int, int]:
    battle, umpire.last_round = clone(start), last_round
    policy.fight(umpire, battle, QUIET_ROUNDS)
    return len(battle.attacker.active), len(battle.defender.active)


def _can_win(role: Role, start: Battle) -> bool:
    attackers, defenders = _survivors(policy.Loaded(role), start)
    return bool(attackers and not defenders if role == "attacker" else defenders and not attackers)


def _all_or_nothing(destroyed: float, standing: float) -> dict[str, float]:
    return {"attacker": destroyed, "defender": standing, "draw": 0.0}


def shot_odds(keys: ShotKeys) -> Odds:
    def once(umpire: Umpire) -> Layers:
        battle, shots = lineup.duel_for(keys)
        lineup.fire_all(umpire, battle, shots)
        return battle.defender.units[0].layers

    battle, shots = lineup.duel_for(keys)
    whole = battle.defender.units[0].layers
    spread, runs = (exact_shot(battle, shots), 0) if keys.method == "best" else _sampled(keys, once)
    chances = _all_or_nothing(_split(spread, lambda left: not left[2]), _split(spread, lambda left: left[2]))
    hull = sum(left[2] * chance for left, chance in spread.items())
    return Odds(chances | {"unharmed": _split(spread, lambda left: left == whole)}, {"hull": hull}, runs)


def bombardment_odds(keys: BombardKeys) -> Odds:
    planet, runs = lineup.planet_for(keys), 0
    if keys.method == "best":
        spread, hits = _exact_bombardment(keys, planet)
    else:
        sample, runs = _sampled(keys, lambda umpire: bombard(umpire, keys.attackers, planet, keys))
        spread, hits = defaultdict(float), sum(count * share for (count, _), share in sample.items())
        for (_, left), share in sample.items():
            spread[left] += share
    chances = _all_or_nothing(_split(spread, lambda it: not it.standing), _split(spread, lambda it: it.standing))
    return Odds(chances | {"colony_lost": _split(spread, lambda it: not it.colony)}, {"hits": hits}, runs)


def _exact_bombardment(keys: BombardKeys, planet: Planet) -> tuple[dict[Planet, float], float]:
    spread, expected = {planet: 1.0}, 0.0
    for shot in bombarding_shots(keys.attackers, keys):
        chances, struck = hit_chances(shot), dict[Planet, Planet]()
        expected += sum(hits * chance for hits, chance in enumerate(chances))
        before, spread = spread, defaultdict(float)
        for left, weight in before.items():
            for chance in chances:
                if chance:
                    spread[left] += weight * chance
                left = struck.get(left) or struck.setdefault(left, left.struck(shot))
    return spread, expected
