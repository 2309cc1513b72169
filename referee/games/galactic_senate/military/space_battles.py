"""Space combat. The table keeps the positions; the referee keeps MP, defence and damage."""

from collections.abc import Iterator

from referee.engine.play import change
from referee.engine.questions import Choice
from referee.engine.seats import Sender
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.games.galactic_senate.actions import actor, in_action, open_action, require_own
from referee.games.galactic_senate.board.galaxy import shortage
from referee.games.galactic_senate.board.placing import pick
from referee.games.galactic_senate.diplomacy.relations import require_hostility_allowed
from referee.games.galactic_senate.inputs.gaps import Gaps, worked_out
from referee.games.galactic_senate.inputs.naming import PLAYER, SYSTEM, UNITS, Wanted
from referee.games.galactic_senate.inputs.offers import OTHER_PLAYER, At, names_of, own_units
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.state import Battle, Player, Senate, State
from referee.language.slots import Misfit, Number, Slot
from referee.reply import Term

verbs = Verbs(needs="map")


class _Fighter(Slot[Wanted, State]):
    most_words = 2

    def read(self, text: str, state: State) -> Wanted:
        if "=" in text:
            raise Misfit("")
        return UNITS.item.read(text, state)

    def completions(self, start: str, state: State) -> list[str]:
        return UNITS.completions(start, state)


def _able_to_act(at: At) -> list[str]:
    """Those with MP left, or whose MP are still to be asked for."""
    battle = at.state.battle
    if not battle or battle.turn != at.player:
        return []

    def has_mp(unit: Unit) -> bool:
        gaps = Gaps(at.state)
        return bool(mp_left(gaps, battle, unit).total or gaps.missing)

    return names_of(unit for unit in at.state.forces(at.player, battle.system) if has_mp(unit))


def _foes(at: At) -> list[str]:
    battle = at.state.battle
    return names_of(at.state.forces(battle.foe(battle.turn), battle.system)) if battle else []


FIGHTER, FOE = _Fighter().offering(_able_to_act), _Fighter().offering(_foes)


def battle_of(state: State, unit: Unit) -> Battle | None:
    battle = state.battle
    return battle if battle and unit.owner in battle.sides and unit in state.forces(unit.owner, battle.system) else None


def is_short(battle: Battle, unit: Unit) -> bool:
    return unit.is_ship and unit.owner in battle.short


def mp_left(gaps: Gaps, battle: Battle, unit: Unit) -> Sum:
    full = gaps(unit.model, "mp")
    allowed = sums.movement_points(full, is_short(battle, unit))
    halved = Term("short of supply: half, rounded up", allowed - full, "out-of-supply")
    used = Term("used", -battle.used.get(unit.name, 0), "combat")
    return sums.at_least(0, [Term("MP", full, "combat"), *sums.nonzero(halved, used)], "combat")


def defence(gaps: Gaps, battle: Battle, unit: Unit) -> Sum:
    waiting = unit.owner in battle.passed and unit.owner != battle.turn
    unused = mp_left(gaps, battle, unit).total if waiting else 0
    return sums.defence(gaps(unit.model, "def"), unused, is_short(battle, unit))


@in_action("movement")
def _fights(state: State, name: str) -> Iterator[str]:
    return (f"fight {other.name} {ship.at}" for ship in state.ships(name) for other in state.others(name))


@verbs.add(
    "fight PLAYER SYSTEM",
    "starts a space battle",
    example="fight Bob Vega",
    candidates=_fights,
    player=OTHER_PLAYER,
    system=SYSTEM.offering(lambda at: [at.state.system_of(unit.at) for unit in own_units(at)]),
)
def fight(play: Senate, player: Player, system: str) -> None:
    state = play.state
    attacker, _ = open_action(play, "Fighting", "movement")
    require_hostility_allowed(play, attacker, player.name)
    sides = [attacker.name, player.name]
    for side in sides:
        play.insist(state.forces(side, system), "combat", f"{side} has no ship or station at {system}.")
    lacks = worked_out(play, lambda gaps: {side: shortage(gaps, side, system) for side in sides})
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


def open_battle(play: Senate) -> Battle:
    if play.state.battle is None:
        raise Refused("combat", "No battle is on. `fight PLAYER SYSTEM` starts one in a movement action.")
    return play.state.battle


def combatant(play: Senate, battle: Battle, wanted: Wanted, side: str) -> Unit:
    """A bare type means the lowest-numbered one that can still act."""
    forces = play.state.forces(side, battle.system)
    gaps = Gaps(play.state)
    fresh = [it for it in forces if it.type == wanted.type and (side != battle.turn or mp_left(gaps, battle, it).total)]
    (unit,) = pick(play, [wanted], lambda it: it in (fresh or forces), f"{side} has no {{}} in this battle.")
    play.insist(battle_of(play.state, unit), "combat", f"{unit.name} is not in this battle.")
    return unit


def acting_unit(play: Senate, battle: Battle, wanted: Wanted) -> Unit:
    play.require_turn(battle.turn)
    unit = combatant(play, battle, wanted, battle.turn)
    require_own(play, actor(play), unit)
    return unit


def require_mp(play: Senate, unit: Unit, points: int, left: int) -> None:
    play.require(points <= left, "combat", f"{unit.name} has {left} MP left this turn, and needs {points}.")


def use_mp(play: Senate, battle: Battle, unit: Unit, points: int) -> None:
    left = worked_out(play, lambda gaps: mp_left(gaps, battle, unit)).total
    require_mp(play, unit, points, left)
    battle.used[unit.name] = battle.used.get(unit.name, 0) + points
    play.say(f"{change(f'{unit.name}: MP', left, max(0, left - points))}.")


def _steps(state: State) -> list[str]:
    return [f"step {it.name} 1" for it in state.forces(state.turn, state.battle.system)] if state.battle else []


@verbs.add("step UNIT N", "in battle: spends N MP on moving", candidates=_steps, unit=FIGHTER, n=Number(1))
def step(play: Senate, unit: Wanted, n: int) -> None:
    battle = open_battle(play)
    use_mp(play, battle, acting_unit(play, battle, unit), n)


@verbs.add("pass", "in battle: ends the side's turn", candidates=lambda state: ["pass"] if state.battle else [])
def pass_turn(play: Senate) -> None:
    battle = open_battle(play)
    play.require_turn(battle.turn)
    play.say(f"{battle.turn} passes. Unused MP adds to defence until {battle.turn}'s next turn.")
    if battle.turn not in battle.passed:
        battle.passed.append(battle.turn)
    battle.turn = battle.foe(battle.turn)
    for unit in play.state.forces(battle.turn, battle.system):
        battle.used.pop(unit.name, None)


@verbs.add(
    "cease",
    "ends the battle with both sides left",
    sent_by=Sender.TURN,
    candidates=lambda state: ["cease"] if state.battle else [],
)
def cease(play: Senate) -> None:
    battle, name = open_battle(play), actor(play).name
    play.require(name in battle.sides, "combat", f"{name} is not in this battle.")
    play.state.battle = None
    play.say(f"The battle at {battle.system} ends. If a ship retreats, `set SHIP.at SYSTEM`.")
