"""`referee odds`: the chances as bars, with all that they assume."""

from typing import Any

from referee.blocks import Bars, Block, Line
from referee.chance.methods import Sample, margin, seed_or_usual, unproven
from referee.engine.sums import Result
from referee.english import joined, plural
from referee.games.sternenkinder.battles.blueprints import listing
from referee.games.sternenkinder.battles.fighting import disclaimers
from referee.games.sternenkinder.battles.keys import BombardKeys, EasyKeys, GroundKeys, ShotKeys
from referee.games.sternenkinder.battles.lineup import SidesKeys, duel_for
from referee.games.sternenkinder.battles.odds.modes import Odds, battle_odds, bombardment_odds, shot_odds
from referee.games.sternenkinder.battles.policy import MOST_ROUNDS
from referee.games.sternenkinder.battles.umpire import needing
from referee.games.sternenkinder.data.tables import MILITIA_PER_LEVEL

AnyKeys = SidesKeys | ShotKeys | BombardKeys
Rows = list[tuple[str, float]]
CUT_SHORT = "This battle is too long to fight out quickly. Add runs=200 to wait for its end."


def answer(mode: str, keys: AnyKeys) -> Result:
    if isinstance(keys, ShotKeys):
        odds = shot_odds(keys)
        rows, lines = _shot(keys, odds)
    elif isinstance(keys, BombardKeys):
        odds = bombardment_odds(keys)
        rows, lines = _bombardment(keys, odds)
    else:
        odds = battle_odds(keys)
        rows, lines = _battle(keys, odds)
    ignored, notes = disclaimers(mode, keys.attackers + keys.defenders)
    value: dict[str, Any] = {**odds.chances, **odds.expected, "method": "exact", "ignored": ignored}
    method = "These odds are exact."
    if odds.runs:
        off = margin(list(odds.chances.values()), odds.runs)
        sample = Sample("battle", keys.method, odds.runs, seed_or_usual(keys.seed), off)
        value |= sample.value | ({"stopped": odds.stopped} if odds.stopped else {})
        method, rows = str(sample), [(label, unproven(chance)) for label, chance in rows]
    blocks: list[Block] = [Line(f"{listing(keys.attackers)} against {_defenders(keys)}", "heading"), Bars(rows)]
    return Result(value, [*blocks, *map(Line, lines), Line(method, "quiet"), *notes])


def _defenders(keys: AnyKeys) -> str:
    if not isinstance(keys, GroundKeys) or not keys.colony:
        return listing(keys.defenders)
    militia = f"{MILITIA_PER_LEVEL * keys.colony} militia"
    return f"{listing(keys.defenders)} and {militia}" if keys.defenders else militia


def _battle(keys: SidesKeys, odds: Odds) -> tuple[Rows, list[str]]:
    chances = odds.chances
    rows = [("The attacker wins", chances["attacker"]), ("The defender wins", chances["defender"])]
    if chances["mutual"]:
        rows.append(("  with both sides destroyed", chances["mutual"]))
    last = odds.stopped or keys.rounds
    if chances["draw"]:
        rows.append((f"Undecided after {plural(last, 'round')}" if last else "Stalemate", chances["draw"]))
    left = "Expected survivors: {attacker_left:.2f} attacking, {defender_left:.2f} defending.".format(**odds.expected)
    stuck = chances["draw"] and not last
    stalemate = ["In a stalemate nobody can be hurt, and the attacker must retreat."] if stuck else []
    cut = [CUT_SHORT] if 0 < odds.stopped < MOST_ROUNDS else []
    return rows, [left, *stalemate, *cut, f"Assumed: {_targeting(keys)}"]


def _targeting(keys: SidesKeys) -> str:
    if isinstance(keys, EasyKeys):
        lands = "the first fleet alive" if keys.assign == "focus" else "the fleet with most hull left"
        return f"nobody retreats, and each hit lands on {lands} (assign={keys.assign})."
    wishes = (("attacker", keys.attacker_targets), ("defender", keys.defender_targets))
    first = "".join(f" The {role} goes for {joined(kinds, 'then')} first." for role, kinds in wishes if kinds)
    rest = (
        "nobody retreats, scouts or repairs"
        if isinstance(keys, GroundKeys)
        else "nobody retreats or toggles anything; point defense always parries"
    )
    return f"each unit shoots the first listed enemy that it may attack and can hurt; {rest}.{first}"


def _shot(keys: ShotKeys, odds: Odds) -> tuple[Rows, list[str]]:
    chances, (_, shots) = odds.chances, duel_for(keys)
    rows = [("Destroyed", chances["attacker"]), ("Survives", chances["defender"]), ("  unharmed", chances["unharmed"])]
    volleys = "; ".join(f"{shot.weapon.id} rolls {shot.dice}d6 and {needing(shot)}" for shot in shots)
    defense = "point defense parries whatever it may" if keys.pd else "no point defense"
    return rows, [
        f"Expected hull left: {odds.expected['hull']:.2f}.",
        f"Assumed: at range {keys.range}, {volleys}; {defense}.",
    ]


def _bombardment(keys: BombardKeys, odds: Odds) -> tuple[Rows, list[str]]:
    rows = [("Every defender destroyed", odds.chances["attacker"])] if keys.defenders else []
    rows.append((f"The level {keys.colony} colony destroyed", odds.chances["colony_lost"]))
    listed = f"{joined(keys.attacker_targets, 'then')}, the other defenders" if keys.attacker_targets else "defenders"
    order = f"hits go to the planetary shield, the fortress, {listed} as listed, buildings, and then the colony"
    return rows, [f"Expected hits: {odds.expected['hits']:.2f}.", f"Assumed: {order} (bombard={keys.bombard})."]
