"""Space combat. The table keeps the positions; the referee keeps MP, defence and damage."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from referee.engine.play import change
from referee.engine.questions import Choice
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.games.galactic_senate import sums
from referee.games.galactic_senate.actions import actor, in_action, open_action, require_own
from referee.games.galactic_senate.asking import roll_while
from referee.games.galactic_senate.board import damage, pick
from referee.games.galactic_senate.diplomacy import require_hostility_allowed
from referee.games.galactic_senate.galaxy import shortage
from referee.games.galactic_senate.gaps import Figures, worked_out
from referee.games.galactic_senate.naming import PLAYER, SYSTEM, UNITS, Wanted
from referee.games.galactic_senate.state import Battle, Player, Senate, State, Unit
from referee.language.keys import Key, build, read_keys, split_keys
from referee.language.slots import LARGEST_NUMBER, Misfit, Number, Slot
from referee.reply import Term
from referee.views import percent

verbs = Verbs()


class Techs(Struct):
    acc: Annotated[int, Key("added to accuracy", Number(-LARGEST_NUMBER))] = 0
    dmg: Annotated[int | None, Key("the damage, in place of the unit's own")] = None
    soak: Annotated[int, Key("damage soaked up")] = 0


class _Techs(Slot[Techs]):
    def read(self, text: str, state: State) -> Techs:
        if "=" not in text.replace(" =", "=").split()[0]:
            raise Misfit("")
        return build(Techs, read_keys(Techs, split_keys(text)))


class _Fighter(Slot[Wanted]):
    most_words = 2

    def read(self, text: str, state: State) -> Wanted:
        if "=" in text:
            raise Misfit("")
        return UNITS.item.read(text, state)

    def completions(self, start: str, state: State) -> list[str]:
        return UNITS.completions(start, state)


def battle_of(state: State, unit: Unit) -> Battle | None:
    battle = state.battle
    return battle if battle and unit.owner in battle.sides and unit in state.forces(unit.owner, battle.system) else None


def is_short(battle: Battle, unit: Unit) -> bool:
    return unit.is_ship and unit.owner in battle.short


def mp_left(figures: Figures, battle: Battle, unit: Unit) -> Sum:
    full = figures(unit.model, "mp")
    allowed = sums.movement_points(full, is_short(battle, unit))
    halved = Term("short of supply: half, rounded up", allowed - full, "out-of-supply")
    used = Term("used", -battle.used.get(unit.name, 0), "combat")
    return sums.at_least(0, [Term("MP", full, "combat"), *sums.nonzero(halved, used)], "combat")


def defence(figures: Figures, battle: Battle, unit: Unit) -> Sum:
    waiting = unit.owner in battle.passed and unit.owner != battle.turn
    unused = mp_left(figures, battle, unit).total if waiting else 0
    return sums.defence(figures(unit.model, "def"), unused, is_short(battle, unit))


def to_hit(figures: Figures, battle: Battle, gunner: Unit, victim: Unit, tech: int = 0) -> Sum:
    accuracy = figures(gunner.model, "acc")
    return sums.to_hit(accuracy, tech, is_short(battle, gunner), defence(figures, battle, victim))


@in_action("movement")
def _fights(state: State, name: str) -> Iterator[str]:
    return (f"fight {other.name} {ship.at}" for ship in state.ships(name) for other in state.others(name))


@verbs.add(
    "fight PLAYER SYSTEM",
    "starts a space battle",
    example="fight Bob Vega",
    candidates=_fights,
    player=PLAYER,
    system=SYSTEM,
)
def fight(play: Senate, player: Player, system: str) -> None:
    state = play.state
    attacker, _ = open_action(play, "Fighting", "movement")
    require_hostility_allowed(play, attacker, player.name)
    sides = [attacker.name, player.name]
    for side in sides:
        play.insist(state.forces(side, system), "combat", f"{side} has no ship or station at {system}.")
    lacks = worked_out(play, lambda figures: {side: shortage(figures, side, system) for side in sides})
    state.battle = battle = Battle(system, sides, player.name, [side for side in sides if lacks[side]])
    play.say(f"{attacker.name} attacks {player.name} at {system}.")
    for side in battle.short:
        play.warn(f"{lacks[side]}: half MP, and 1 less accuracy and defence.")
    _choose_first(play, battle)


def _choose_first(play: Senate, battle: Battle) -> None:
    """The defender chooses, and has the turn until then."""

    def check(first: Player) -> None:
        play.insist(first.name in battle.sides, "battle-setup", f"{first.name} is not in this battle.")

    def options() -> list[str]:
        return [] if _beaten(play.state, battle) else battle.sides

    text = "Who sets up first, and so has the first turn?"
    if first := play.ask(Choice(battle.turn, text, "battle-setup", PLAYER, options, check=check, topic="first")):
        battle.turn = first.name
        play.instruct(f"Place your ships in turn, each on your own side. {first.name} starts.")


def _beaten(state: State, battle: Battle) -> list[str]:
    return [side for side in battle.sides if not state.forces(side, battle.system)]


def end_if_decided(play: Senate) -> None:
    battle = play.state.battle
    if battle and (gone := _beaten(play.state, battle)):
        play.say(f"{gone[0]} has nothing left at {battle.system}: the battle is over.")
        play.state.battle = None


def _battle(play: Senate) -> Battle:
    if play.state.battle is None:
        raise Refused("combat", "No battle is on. `fight PLAYER SYSTEM` starts one in a movement action.")
    return play.state.battle


def _combatant(play: Senate, battle: Battle, wanted: Wanted, side: str) -> Unit:
    """A bare type means the lowest-numbered one that can still act."""
    forces = play.state.forces(side, battle.system)
    figures = Figures(play.state)
    fresh = [
        it for it in forces if it.type == wanted.type and (side != battle.turn or mp_left(figures, battle, it).total)
    ]
    (unit,) = pick(play, [wanted], lambda it: it in (fresh or forces), f"{side} has no {{}} in this battle.")
    play.insist(battle_of(play.state, unit), "combat", f"{unit.name} is not in this battle.")
    return unit


def _acting_unit(play: Senate, battle: Battle, wanted: Wanted) -> Unit:
    play.require_turn(battle.turn)
    unit = _combatant(play, battle, wanted, battle.turn)
    require_own(play, actor(play), unit)
    return unit


def _require_mp(play: Senate, unit: Unit, points: int, left: int) -> None:
    play.require(points <= left, "combat", f"{unit.name} has {left} MP left this turn, and needs {points}.")


def _use_mp(play: Senate, battle: Battle, unit: Unit, points: int) -> None:
    left = worked_out(play, lambda figures: mp_left(figures, battle, unit)).total
    _require_mp(play, unit, points, left)
    battle.used[unit.name] = battle.used.get(unit.name, 0) + points
    play.say(f"{change(f'{unit.name}: MP', left, max(0, left - points))}.")


def _steps(state: State) -> list[str]:
    return [f"step {it.name} 1" for it in state.forces(state.turn, state.battle.system)] if state.battle else []


@verbs.add("step UNIT N", "in battle: spends N MP on moving", candidates=_steps, unit=_Fighter(), n=Number(1))
def step(play: Senate, unit: Wanted, n: int) -> None:
    battle = _battle(play)
    _use_mp(play, battle, _acting_unit(play, battle, unit), n)


def _attacks(state: State) -> list[str]:
    if not (battle := state.battle):
        return []
    ours, theirs = (state.forces(side, battle.system) for side in (battle.turn, battle.foe(battle.turn)))
    return [f"attack {unit.name} at {target.name}" for unit in ours for target in theirs]


@verbs.add(
    "attack UNIT at TARGET [TECHS]",
    "in battle: one shot for 1 MP; techs are acc=, dmg= and soak=",
    example="attack cruiser1 at station Dune acc=-1 soak=1",
    candidates=_attacks,
    unit=_Fighter(),
    target=_Fighter(),
    techs=_Techs(),
)
def attack(play: Senate, unit: Wanted, target: Wanted, techs: Techs | None = None) -> None:
    battle, called = _battle(play), techs or Techs()
    gunner = _acting_unit(play, battle, unit)
    victim = _combatant(play, battle, target, battle.foe(gunner.owner))
    play.insist(victim.owner != gunner.owner, "combat", f"{victim.name} is on {gunner.name}'s own side.")
    known = Figures(play.state)
    left = mp_left(known, battle, gunner).total
    if not known.missing:  # a line that fails anyway asks for no figure
        _require_mp(play, gunner, 1, left)
    shot = _Shot(battle, gunner, victim, called)
    worked_out(play, lambda figures: (mp_left(figures, battle, gunner), shot.aim(figures)))  # asked for together
    _use_mp(play, battle, gunner, 1)
    if _roll_to_hit(play, shot):
        _deal_damage(play, shot)


class _Shot(Struct):
    battle: Battle
    gunner: Unit
    victim: Unit
    techs: Techs

    def aim(self, figures: Figures) -> tuple[Sum, int]:
        """The highest roll that hits, and the die's sides."""
        return to_hit(figures, self.battle, self.gunner, self.victim, self.techs.acc), figures("combat", "die")

    def is_possible(self, state: State) -> bool:
        """A correction may take either unit out of the battle while a question is open."""
        is_fighting = battle_of(state, self.gunner) and battle_of(state, self.victim)
        return bool(is_fighting) and self.gunner.owner != self.victim.owner


def _roll_to_hit(play: Senate, shot: _Shot) -> bool:
    """A correction that changes the odds has the die asked for afresh."""
    need, sides = worked_out(play, shot.aim)
    if not shot.is_possible(play.state):
        play.give_up()

    def stands() -> bool:
        return shot.is_possible(play.state) and shot.aim(Figures(play.state)) == (need, sides)

    play.working[:] = need.terms
    chance = percent(hit_chance(need.total, sides))
    text = f"Roll a d{sides}: {shot.gunner.name} hits {shot.victim.name} on {need.total} or less ({chance})."
    die = roll_while(play, shot.gunner.owner, text, "attacking", sides, stands)
    if die is None:
        return _roll_to_hit(play, shot)
    play.working[:] = need.terms  # the answer is a line of its own, with its own `why`
    play.say(f"{die} against {need.total} or less: a {'hit' if die <= need.total else 'miss'}.")
    return die <= need.total


def _deal_damage(play: Senate, shot: _Shot) -> None:
    def dealt(figures: Figures) -> tuple[int, int]:
        points = figures(shot.gunner.model, "dmg") if shot.techs.dmg is None else shot.techs.dmg
        is_soaked = points <= shot.techs.soak and not figures.missing
        return (0, 0) if is_soaked else (points - shot.techs.soak, figures(shot.victim.model, "armour"))

    points, armour = worked_out(play, dealt)
    if points and shot.is_possible(play.state):
        damage(play, shot.victim, points, armour)
    else:
        play.say(f"{shot.victim.name} takes no damage.")


def hit_chance(need: int, sides: int) -> float:
    return max(0, min(need, sides)) / sides


@verbs.add("pass", "in battle: ends the side's turn", candidates=lambda state: ["pass"] * bool(state.battle))
def pass_turn(play: Senate) -> None:
    battle = _battle(play)
    play.require_turn(battle.turn)
    play.say(f"{battle.turn} passes. Unused MP adds to defence until {battle.turn}'s next turn.")
    if battle.turn not in battle.passed:
        battle.passed.append(battle.turn)
    battle.turn = battle.foe(battle.turn)
    for unit in play.state.forces(battle.turn, battle.system):
        battle.used.pop(unit.name, None)


@verbs.add("cease", "ends the battle with both sides left", candidates=lambda state: ["cease"] * bool(state.battle))
def cease(play: Senate) -> None:
    battle, name = _battle(play), actor(play).name
    play.require(name in battle.sides, "combat", f"{name} is not in this battle.")
    play.state.battle = None
    play.say(f"The battle at {battle.system} ends. If a ship retreats, `set SHIP.at SYSTEM`.")
