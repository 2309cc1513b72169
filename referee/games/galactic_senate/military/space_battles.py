"""Space combat. The table keeps the positions; the referee keeps MP, defence and damage."""

from collections.abc import Iterator

from referee.engine.play import change
from referee.engine.questions import Choice
from referee.engine.seats import Sender
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Refused
from referee.games.galactic_senate.actions import actor, in_action, open_action, require_own
from referee.games.galactic_senate.board.galaxy import shortage
from referee.games.galactic_senate.board.placing import listed, pick
from referee.games.galactic_senate.diplomacy.relations import require_hostility_allowed
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import PLAYER, SYSTEM, UNITS, Wanted
from referee.games.galactic_senate.inputs.offers import OTHER_PLAYER, At, names_of, own_units
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import called_out
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.reference_sheet import TOP_LEVEL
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
    if not battle or battle.turn != battle.side_of(at.player):
        return []

    def has_mp(unit: Unit) -> bool:
        gaps = Gaps(at.state)
        return bool(mp_left(gaps, battle, unit).total or gaps.missing)

    forces = at.state.forces(at.player, battle.system) if at.speaker else at.state.side_forces(battle, battle.turn)
    return names_of(unit for unit in forces if has_mp(unit))


def _foes(at: At) -> list[str]:
    battle = at.state.battle
    return names_of(at.state.side_forces(battle, battle.foe(battle.turn))) if battle else []


FIGHTER, FOE = _Fighter().offering(_able_to_act), _Fighter().offering(_foes)


def battle_of(state: State, unit: Unit) -> Battle | None:
    battle = state.battle
    return battle if battle and battle.side_of(unit.owner) and unit in state.forces(unit.owner, battle.system) else None


def is_short(battle: Battle, unit: Unit) -> bool:
    return unit.is_ship and unit.owner in battle.short


def mp_left(gaps: Gaps, battle: Battle, unit: Unit) -> Sum:
    own = [Term("MP", gaps(unit.model, "mp"), "combat"), *called_out(gaps.state, unit, "mp")]
    full = int(Sum(own).total)
    allowed = sums.movement_points(full, is_short(battle, unit))
    halved = Term("short of supply: half, rounded up", allowed - full, "out-of-supply")
    used = Term("used", -battle.used.get(unit.name, 0), "combat")
    return sums.at_least(0, [*own, *sums.nonzero(halved, used)], "combat")


def defence(gaps: Gaps, battle: Battle, unit: Unit) -> Sum:
    side = battle.side_of(unit.owner)
    waiting = side in battle.passed and side != battle.turn
    unused = mp_left(gaps, battle, unit).total if waiting else 0
    own = sums.defence(gaps(unit.model, "def"), unused, is_short(battle, unit))
    return Sum([*own.terms, *called_out(gaps.state, unit, "def")])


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
    for ally, side in _could_join(state):
        play.say(f"{ally} is {side}'s ally, and may `{ally}: join {side}`.")


def _could_join(state: State) -> list[tuple[str, str]]:
    if not (battle := state.battle):
        return []
    present = [it.name for it in state.playing if not battle.side_of(it.name) and state.forces(it.name, battle.system)]
    return [(name, side) for name in present for side in battle.sides if state.relation(name, side).level == TOP_LEVEL]


@verbs.add(
    "join PLAYER",
    "in battle: an ally's forces enter on that side",
    example="join Ann",
    candidates=lambda state: (f"{ally}: join {side}" for ally, side in _could_join(state)),
    player=PLAYER.offering(lambda at: at.state.battle.sides if at.state.battle else []),
)
def join(play: Senate, player: Player) -> None:
    state, battle, ally, side = play.state, open_battle(play), actor(play), player.name
    play.insist(not battle.side_of(ally.name), "allies", f"{ally.name} is in this battle. An ally types `NAME: join`.")
    play.insist(side in battle.sides, "allies", f"The sides are {joined(battle.sides)}.")
    play.insist(state.forces(ally.name, battle.system), "allies", f"{ally.name} has no forces at {battle.system}.")
    play.require(
        state.relation(ally.name, side).level == TOP_LEVEL, "allies", f"{ally.name} and {side} are not allies."
    )
    for foe in battle.members(battle.foe(side)):
        require_hostility_allowed(play, ally, foe)
    lack = worked_out(play, lambda gaps: shortage(gaps, ally.name, battle.system))
    battle.allies[ally.name] = side
    play.instruct(f"{ally.name}: place {listed(state.forces(ally.name, battle.system))} on {side}'s side.")
    if lack:
        battle.short.append(ally.name)
        play.warn(f"{lack}: half MP, and 1 less accuracy and defence.")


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
    return [side for side in battle.sides if not state.side_forces(battle, side)]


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
    is_named = play.speaker and battle.side_of(play.speaker) == side
    forces = [it for it in play.state.side_forces(battle, side) if not is_named or it.owner == play.speaker]
    gaps = Gaps(play.state)
    fresh = [it for it in forces if it.type == wanted.type and (side != battle.turn or mp_left(gaps, battle, it).total)]
    (unit,) = pick(play, [wanted], lambda it: it in (fresh or forces), f"{side} has no {{}} in this battle.")
    play.insist(battle_of(play.state, unit), "combat", f"{unit.name} is not in this battle.")
    return unit


def acting_unit(play: Senate, battle: Battle, wanted: Wanted) -> Unit:
    if play.speaker not in battle.members(battle.turn):
        play.require_turn(battle.turn)
    unit = combatant(play, battle, wanted, battle.turn)
    if not play.speaker and battle.allies.get(unit.owner) == battle.turn:
        play.act_for(unit.owner)
    else:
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
    return [f"step {it.name} 1" for it in state.side_forces(state.battle, state.battle.turn)] if state.battle else []


@verbs.add("step UNIT N", "in battle: spends N MP on moving", candidates=_steps, unit=FIGHTER, n=Number(1))
def step(play: Senate, unit: Wanted, n: int) -> None:
    battle = open_battle(play)
    use_mp(play, battle, acting_unit(play, battle, unit), n)


@verbs.add("pass", "in battle: ends the side's turn", candidates=lambda state: ["pass"] if state.battle else [])
def pass_turn(play: Senate) -> None:
    battle = open_battle(play)
    play.require_turn(play.state.turn)
    play.say(f"{battle.turn} passes. Unused MP adds to defence until {battle.turn}'s next turn.")
    if battle.turn not in battle.passed:
        battle.passed.append(battle.turn)
    battle.turn = battle.foe(battle.turn)
    for unit in play.state.side_forces(battle, battle.turn):
        battle.used.pop(unit.name, None)


@verbs.add(
    "cease",
    "ends the battle with both sides left",
    sent_by=Sender.TURN,
    candidates=lambda state: ["cease"] if state.battle else [],
)
def cease(play: Senate) -> None:
    battle, name = open_battle(play), actor(play).name
    play.require(battle.side_of(name), "combat", f"{name} is not in this battle.")
    play.state.battle = None
    play.say(f"The battle at {battle.system} ends. If a ship retreats, `set SHIP.at SYSTEM`.")
