"""`referee battle`: one battle, told roll by roll."""

from typing import Any

from referee.blocks import Block, Line
from referee.chance.dice import die, new_seed
from referee.engine.sums import Result
from referee.english import counted, plural
from referee.errors import Invalid
from referee.games.sternenkinder.battles import lineup, policy, rounds
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.bombardment import bombard
from referee.games.sternenkinder.battles.caveats import doubts, ignored_lines, unapplied
from referee.games.sternenkinder.battles.keys import BombardKeys, Keys, ShotKeys
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import ROLES, Battle, Side
from referee.games.sternenkinder.battles.umpire import Narrator, firing, verdict


class Commentator(Narrator):
    """Takes the dice given, and after them or without them, those of a seed."""

    def __init__(self, keys: Keys) -> None:
        self.given, self.used, self.last_round = keys.dice or [], 0, keys.rounds
        self.seed = new_seed() if keys.seed is None and keys.dice is None else keys.seed
        self.blocks: list[Block] = []

    def dice(self, shot: Shot) -> list[int]:
        numbers, given = range(self.used, self.used + shot.dice), len(self.given)
        if numbers.stop > given and self.seed is None:
            raise Invalid(
                f"Too few dice: {given} given, and {plural(numbers.stop - given, 'more', 'more')} needed when "
                f"{firing(shot)}, needing {shot.need}+. Add them, or let the referee roll the rest with --seed N."
            )
        self.used = numbers.stop
        return [self.given[at] if at < given else die(self.seed or 0, at - given, 6) for at in numbers]

    def say(self, text: str) -> None:
        self.blocks.append(Line(text))

    def round_begins(self, battle: Battle) -> None:
        self.blocks.append(Line(f"Round {battle.round}", "heading"))

    def conclude(self, text: str) -> None:
        self.blocks.append(Line(text, "standing"))

    def battle_ends(self, battle: Battle) -> None:
        self.conclude(verdict(battle))


def answer(mode: str, keys: lineup.SidesKeys | ShotKeys | BombardKeys) -> Result:
    umpire = Commentator(keys)
    if isinstance(keys, ShotKeys):
        value = _shot(umpire, keys)
    elif isinstance(keys, BombardKeys):
        value = _bombardment(umpire, keys)
    else:
        value = _battle(umpire, keys)
    ignored, notes = disclaimers(mode, keys.attackers + keys.defenders)
    spare, rolled = umpire.given[umpire.used :], umpire.used > len(umpire.given)
    dice = f"{plural(umpire.used, 'die', 'dice')} used" + (f", and {len(spare)} left over" if spare else "")
    notes.append(Line(f"{dice}." + (f" The referee rolled with --seed {umpire.seed}." if rolled else ""), "quiet"))
    return Result(value | {"dice_used": umpire.used, "ignored": ignored, "seed": umpire.seed}, umpire.blocks + notes)


def disclaimers(mode: str, designs: list[Blueprint]) -> tuple[list[str], list[Block]]:
    """The keywords that were not applied, and the lines that say so and name doubtful figures."""
    ignored = {name: how for name, how in unapplied(designs).items() if (mode, name) != ("bombard", "building")}
    lines: list[Block] = [Line(text, "warning") for text in ignored_lines(ignored, ("undefined", "reminder"))]
    lines += [Line(text, "warning") for text in doubts(designs)]
    return list(ignored), lines + [Line(text, "quiet") for text in ignored_lines(ignored, ("outside",))]


def _battle(umpire: Commentator, keys: lineup.SidesKeys) -> dict[str, Any]:
    battle = lineup.battle_for(keys)
    rounds.start(umpire, battle)
    policy.fight(umpire, battle)
    value: dict[str, Any] = {"winner": battle.winner or "none", "rounds": battle.round, "stalemate": battle.stalemate}
    for role in ROLES:
        side = battle.side(role)
        value |= {f"{role}s": side.types("active"), f"{role}_hull": _hull(side)}
        left = f"{counted(side.types('active'))}, with {_hull(side)} hull" if side.active else "nothing"
        umpire.say(f"{side.player} has left: {left}.")
    return value | ({"loot": battle.loot} if battle.mode == "fast" else {})


def _hull(side: Side) -> int:
    return sum(unit.hull for unit in side.active)


def _shot(umpire: Commentator, keys: ShotKeys) -> dict[str, Any]:
    battle, shots = lineup.duel_for(keys)
    hits, parried = map(sum, zip(*lineup.fire_all(umpire, battle, shots), strict=True))
    target = battle.defender.units[0]
    left = {"shield": target.shield, "armor": target.armor, "hull": target.hull}
    state = f"has {', '.join(f'{name} {points}' for name, points in left.items())}" if target.hull else "is destroyed"
    umpire.conclude(f"{plural(hits, 'hit')}, {parried} parried. The {target.type} {state}.")
    return {"need": shots[0].need, "hits": hits, "parried": parried, **left, "destroyed": not target.hull}


def _bombardment(umpire: Commentator, keys: BombardKeys) -> dict[str, Any]:
    hits, planet = bombard(umpire, keys.attackers, lineup.planet_for(keys), keys)
    colony = f"colony level {planet.colony} with {plural(planet.eyes, 'eye')}" if planet.colony else "no colony"
    left = [counted(planet.standing, "no defenders"), plural(planet.buildings, "building"), colony]
    umpire.conclude(f"{plural(hits, 'hit')}. Left: {'; '.join(left)}.")
    figures = {name: getattr(planet, name) for name in ("shield", "buildings", "colony", "eyes")}
    return {"hits": hits, "defenders": planet.standing, **figures}
