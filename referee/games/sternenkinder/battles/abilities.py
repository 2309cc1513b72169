"""The abilities of tactical objectives that need a choice: the verb `apply`."""

from typing import Any

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.battles import board, hazards, objectives
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.board import HEX
from referee.games.sternenkinder.battles.naming import UNIT, during, unit_where
from referee.games.sternenkinder.battles.state import (
    Battle,
    BattleState,
    Combatant,
    Fighting,
    Mark,
    Objective,
    battle_of,
)
from referee.language.cursor import Cursor
from referee.language.slots import Name, Number

verbs = Verbs(needs="battles")
At = Cursor[BattleState[Any]]
FOR_FRIENDS: dict[str, Mark] = {"radar": "radar", "fuel-depot": "fuel", "ammunition-depot": "ammunition"}
FOR_ENEMIES: dict[str, Mark] = {"hidden-jammer": "jammed", "envoy": "no attack"}
GRAVITRON_RANGE = 4


def claim(play: Fighting, name: str, *, once: bool = True) -> tuple[Battle, Objective]:
    """An objective whose ability its owner uses now."""
    battle, rule = battle_of(play.state), name if name in objectives.GENERAL else "special-objectives"
    objective = objectives.find(battle, name)
    play.insist(objective and objective.owner, rule, f"Nobody holds the {name}.")
    assert objective and objective.owner
    play.insist(battle.stage == "combat", "battle-setup", "`end` must first close the setup.")
    side = battle.side(objective.owner)
    is_theirs = not play.speaker or battle.role_of(play.speaker) == objective.owner
    play.require(is_theirs, "out-of-turn", f"The {name} is {side.player}'s.")
    play.act_for(play.speaker or side.commander)
    play.require(not (once and objective.used), rule, f"The {name} has been used this round.")
    objective.used = once
    return battle, objective


def as_a_unit(play: Fighting, name: str, *, once: bool = True) -> tuple[Battle, Combatant]:
    """A special objective acts on its own turn. One that is only a marker has none."""
    battle, objective = claim(play, name, once=once)
    play.insist(
        objective.unit, "objective-units", f"The {name} is only a marker here: the table applies it with `set`."
    )
    unit = battle.unit(objective.unit)
    play.require(battle.current is unit, "battle-turn", f"The {name} acts on its own turn, as {unit.id}.")
    battle.begun = battle.turn.begun = True
    return battle, unit


def spend_attack(play: Fighting, battle: Battle, unit: Combatant) -> None:
    play.require(
        battle.turn.attack == "unspent", "battle-turn", f"That takes the attack action, which {unit.id} has used."
    )
    battle.turn.attack = "spent"


def _held(*names: str) -> Name:
    return objectives.OBJECTIVE.offering(
        lambda at: [it.name for it in battle_of(at.state).objectives if it.name in names and it.owner and not it.used]
    )


@verbs.add(
    "apply relay-station UNIT ACTION",
    "an enemy unit loses its `move` or `attack` action this round",
    example="apply relay-station blue1 attack",
    when=during("space"),
    unit=unit_where(lambda unit, at: objectives.find(battle_of(at.state), "relay-station")),
    action=Name("action", ("move", "attack")),
)
def relay(play: Fighting, unit: Combatant, action: str) -> None:
    _, objective = claim(play, "relay-station")
    _mark(play, objective, unit, "no move" if action == "move" else "no attack", own=False)


@verbs.add(
    "apply shield-accumulator UNIT N",
    "hands N of its shield points to a unit beside it",
    example="apply shield-accumulator red1 2",
    when=during("space"),
    unit=unit_where(lambda unit, at: objectives.find(battle_of(at.state), "shield-accumulator")),
    n=Number(1, 4),
)
def recharge(play: Fighting, unit: Combatant, n: int) -> None:
    (_, source), rule = as_a_unit(play, "shield-accumulator", once=False), "special-objectives"
    play.insist(unit.status == "active" and unit is not source, rule, f"{unit} can't take its shield points.")
    play.require(board.apart(unit.at, source.at) <= 1, rule, f"{unit.id} is not beside {source.id}.")
    play.insist(n <= source.shield, rule, f"{source.id} has {source.shield} shield left.")
    source.shield, unit.shield = source.shield - n, min(999, unit.shield + n)
    play.say(f"{source.id} recharges {unit.id}: {change('shield', unit.shield - n, unit.shield)}.")


def _hexes_in_range(at: At) -> list[str]:
    battle = battle_of(at.state)
    source = objectives.find(battle, "gravitron")
    return [it for it in board.names(battle.rules).values() if source and board.apart(it, source.at) <= GRAVITRON_RANGE]


@verbs.add(
    "apply gravitron WAY HEX",
    "`push`es the units beside that hex 1 away, or `pull`s those 2 from it 1 in",
    example="apply gravitron pull d4",
    when=during("space"),
    way=Name("way", ("push", "pull")),
    hex=HEX.offering(_hexes_in_range),
)
def gravitate(play: Fighting, way: str, hex: str) -> None:
    from referee.games.sternenkinder.battles.routes import is_in_sight

    (battle, source), rule = as_a_unit(play, "gravitron"), "special-objectives"
    board.require_on_map(battle, hex)
    play.require(board.apart(source.at, hex) <= GRAVITRON_RANGE, rule, f"The gravitron reaches {GRAVITRON_RANGE}.")
    play.require(is_in_sight(battle, source, hex), "line-of-sight", f"{source.id} can't see {hex}.")
    spend_attack(play, battle, source)
    start, end = (1, 2) if way == "push" else (2, 1)
    play.say(f"{source.id} {'pushes from' if way == 'push' else 'pulls toward'} {hex}.")
    for unit in [it for it in battle.units if it.present and board.apart(it.at, hex) == start]:
        onward = (at for at in board.around(battle, unit.at) if board.apart(at, hex) == end)
        free = [at for at in onward if not board.occupants(battle, at) and at != board.black_hole(battle)]
        if free and unit.present:
            was, unit.at = unit.at, min(free, key=lambda at: not board.in_line(hex, unit.at, at))
            play.instruct(f"{unit.id} goes from {was} to {unit.at}.")
            hazards.enter(TableUmpire(play), battle, unit)


@verbs.add(
    "apply NAME UNIT",
    "gives a unit the ability of an objective that you hold, once a round",
    example="apply radar red1",
    when=during("space"),
    name=_held(*FOR_FRIENDS, *FOR_ENEMIES),
    unit=UNIT,
)
def apply(play: Fighting, name: str, unit: Combatant) -> None:
    others = {"relay-station": "UNIT ACTION", "shield-accumulator": "UNIT N", "gravitron": "WAY HEX"}
    others["schemes"] = "PLOT UNIT"
    form = f"Type `apply {name} {others[name]}`." if name in others else f"The {name} has nothing to give a unit."
    play.insist(name in FOR_FRIENDS | FOR_ENEMIES, "tactical-objectives", form)
    if name == "envoy":
        battle, envoy = as_a_unit(play, name)
        play.require(unit.design.unit.kind == "objective", "special-objectives", "The envoy stops only an objective.")
        spend_attack(play, battle, envoy)
    _, objective = claim(play, name, once=name != "envoy")
    _mark(play, objective, unit, (FOR_FRIENDS | FOR_ENEMIES)[name], own=name in FOR_FRIENDS)
    if name == "hidden-jammer":
        unit.hologram = unit.stabilizers = False


def _mark(play: Fighting, objective: Objective, unit: Combatant, mark: Mark, *, own: bool) -> None:
    name, rule = objective.name, objective.name if objective.name in objectives.GENERAL else "special-objectives"
    play.insist(unit.present, rule, f"{unit} is {unit.status}.")
    play.require((unit.role == objective.owner) == own, rule, f"The {name} is for an {'own' if own else 'enemy'} unit.")
    unit.marks.append(mark)
    play.say(f"The {name} acts on {unit} for this round: {mark}.")
