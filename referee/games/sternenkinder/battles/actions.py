"""A turn's other actions, and the ways to leave a battle."""

from collections.abc import Iterator
from typing import Any

from referee.engine.play import change
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.battles import board, objectives, rounds
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.host import host
from referee.games.sternenkinder.battles.movement import spend_move
from referee.games.sternenkinder.battles.naming import (
    current,
    during,
    on_turn,
    speaking_party,
    speaking_side,
    unit_where,
)
from referee.games.sternenkinder.battles.setup import close_setup
from referee.games.sternenkinder.battles.state import Battle, BattleState, Combatant, Fighting, battle_of, other
from referee.language.slots import ListOf, Name

verbs = Verbs(needs="battles")
DEVICES = ("hologram", "stabilizers")
FRIEND = unit_where(lambda unit, at: (actor := current(at.state)) and actor.role == unit.role)


@verbs.add(
    "capture [ACTION]",
    "takes the objective under the ship, for its `move` or `attack` action",
    when=during("space"),
    candidates=lambda state: ["capture move", "capture attack"],
    action=Name("action", ("move", "attack")),
)
def capture(play: Fighting, action: str = "") -> None:
    battle, ship = on_turn(play)
    here = [it for it in battle.objectives if board.apart(it.at, ship.at) <= bool(it.unit) and it.owner != ship.role]
    play.require(ship.design.unit.kind != "objective", "capturing", f"{ship} is an objective, and captures none.")
    play.insist(here, "capturing", f"There is no objective at {ship.at} for {battle.owner(ship)} to capture.")
    action = action or ("attack" if battle.turn.attack == "unspent" else "move")
    unspent = battle.turn.attack == "unspent" if action == "attack" else not battle.turn.moved
    play.require(unspent, "capturing", f"Capturing takes a whole action, and {ship.id} has used its {action} action.")
    if action == "attack":
        battle.turn.attack = "spent"
    else:
        spend_move(battle)
    objectives.take(TableUmpire(play), battle, here[0], ship.role)


def _toggles(state: BattleState[Any]) -> Iterator[str]:
    battle = battle_of(state)
    if battle.current:
        yield from (f"toggle {device}" for device in DEVICES if battle.current.has(device))
    else:
        yield from (f"toggle hologram {unit.id}" for unit in battle.units if unit.has("hologram"))


@verbs.add(
    "toggle DEVICE [UNIT]",
    "switches a hologram field or stabilizers; in the setup, name the unit",
    example="toggle hologram",
    when=during("space", "fast"),
    candidates=_toggles,
    device=Name("device", DEVICES, aliases={"hologram field": "hologram"}),
    unit=unit_where(lambda unit, at: unit.has(at.given["device"])),
)
def toggle(play: Fighting, device: str, unit: Combatant | None = None) -> None:
    battle, rule = battle_of(play.state), f"keyword-{device}"
    if unit and battle.stage == "setup":
        play.require_turn(battle.owner(unit))
        play.act_for(battle.owner(unit))
        play.require(device == "hologram", rule, "Stabilizers take an attack action, so they wait for the ship's turn.")
    else:
        play.insist(battle.current, rule, f"In the setup, name the unit: `toggle {device} red1`.")
        _, ship = on_turn(play)
        play.require(unit is None or unit is ship, rule, f"A ship toggles on its own turn, and this is {ship.id}'s.")
        unit = unit or ship
    play.require(unit.has(device), rule, f"{unit} has no {device}.")
    play.require("jammed" not in unit.marks, "hidden-jammer", f"{unit.id} is jammed, so its components are off.")
    on = not getattr(unit, device)
    if device == "hologram":
        fired = unit is battle.current and unit.fired
        play.require(not (on and fired), rule, f"{unit.id} has fired this turn, so its field stays off.")
    elif unit is battle.current:
        play.require(battle.turn.attack == "unspent", rule, f"That takes the attack action, which {unit.id} has used.")
        battle.turn.attack = "spent"
    setattr(unit, device, on)
    play.say(f"{unit.id}'s {device}: {'on' if on else 'off'}.")


def _friends(state: BattleState[Any], verb: str, keyword: str) -> Iterator[str]:
    battle = battle_of(state)
    if battle.current and battle.current.has(keyword):
        yield from (f"{verb} {unit.id}" for unit in battle.side(battle.current.role).active)


@verbs.add(
    "recon UNITS",
    "hands out reconnaissance eyes, one per name, and ends the turn",
    example="recon red2, red3",
    when=during("ground"),
    candidates=lambda state: _friends(state, "recon", "reconnaissance"),
    units=ListOf(FRIEND),
)
def recon(play: Fighting, units: list[Combatant]) -> None:
    battle, scout = on_turn(play)
    rule, eyes = "keyword-reconnaissance", scout.design.keywords.get("reconnaissance", 0)
    play.require(eyes, rule, f"{scout} can't fly reconnaissance.")
    play.require(len(units) <= eyes, rule, f"{scout} has reconnaissance {eyes}, too little for {len(units)} eyes.")
    for unit in units:
        play.require(unit.role == scout.role and unit.present, rule, f"{unit} is not fighting on {scout.id}'s side.")
        unit.eyes = min(unit.eyes + 1, 999)
    scout.on_recon = True
    play.instruct(f"{scout.id} scouts. A white eye, +1 to hit this round, goes to {counted(it.id for it in units)}.")
    rounds.end_turn(TableUmpire(play), battle, scout)


@verbs.add(
    "repair UNIT",
    "gives an own vehicle 1 armor back, and ends the turn",
    when=during("ground"),
    candidates=lambda state: _friends(state, "repair", "repair"),
    unit=FRIEND,
)
def repair(play: Fighting, unit: Combatant) -> None:
    battle, mechanic = on_turn(play)
    rule = "keyword-repair"
    play.require(mechanic.has("repair"), rule, f"{mechanic} can't repair.")
    play.insist(unit.status == "active", rule, f"{unit} is {unit.status}.")
    play.require(unit.role == mechanic.role and unit.design.counts_as("vehicle"), rule, f"{unit} is no own vehicle.")
    play.insist(unit.armor < unit.design.armor, rule, f"{unit} has lost no armor.")
    play.say(f"{mechanic.id} repairs {unit.id}: {change('armor', unit.armor, unit.armor + 1)}.")
    unit.armor += 1
    rounds.end_turn(TableUmpire(play), battle, mechanic)


@verbs.add(
    "withdraw",
    "takes the unit out of the battle; in easy combat, the speaker's whole side",
    when=during(),
    candidates=lambda state: ["withdraw"],
)
def withdraw(play: Fighting) -> None:
    battle, rule = battle_of(play.state), "withdrawing"
    if battle.mode == "easy" and battle.stage == "combat":
        _withdraw_side(play, battle)
        return
    fresh = not battle.turn.begun
    battle, unit = on_turn(play)
    play.require(not unit.has("no-retreat"), "keyword-no-retreat", f"{unit} never retreats.")
    play.insist(unit.status == "active", rule, f"{unit} is doomed, and can't get away.")
    play.require(battle.round > 1 or battle.mode == "ground", rule, "No ship withdraws before round 2.")
    play.require(fresh, rule, f"Withdrawing must be the turn's first act, and {unit.id} has already acted.")
    outside = battle.mode == "space" and not board.zone(battle, unit.at)
    play.require(not outside, rule, f"{unit.id} is at {unit.at}, and must start its turn in a deployment zone.")
    unchecked = not host(play).admit_withdrawal(play, battle, unit) and battle.mode == "ground"
    unit.status = "withdrawn"
    play.instruct(f"{unit} withdraws" + (", if a transport has room for it." if unchecked else "."))
    rounds.end_turn(TableUmpire(play), battle, unit)


def _withdraw_side(play: Fighting, battle: Battle) -> None:
    side, party = speaking_party(play)
    play.require(battle.round > 1, "withdrawing", "No fleet withdraws before round 2.")
    for fleet in side.units_of(party):
        fleet.status = "withdrawn" if fleet.status == "active" else fleet.status
    play.say(f"{party} withdraws.")
    rounds.settle(TableUmpire(play), battle)


def _surrenders(state: BattleState[Any]) -> list[str]:
    """Listed only where it may be the one way on: the other side has placed its units, and this one has none."""
    battle = battle_of(state)
    empty = [side for side in (battle.attacker, battle.defender) if not side.units]
    return [f"{empty[0].player}: surrender"] if len(empty) == 1 else []


@verbs.add("surrender", "gives up: the speaker's units are destroyed", "aside", when=during(), candidates=_surrenders)
def surrender(play: Fighting) -> None:
    battle, role = battle_of(play.state), speaking_side(play)
    side, party = speaking_party(play)
    for unit in side.units_of(party):
        if unit.present:
            unit.status, unit.shield, unit.armor, unit.hull = "destroyed", 0, 0, 0
    play.drop_question()
    if any(not unit.is_bystander for unit in side.active) or (party != side.player and battle.stage == "setup"):
        play.instruct(f"{party} surrenders. Remove those units; the others fight on.")
        return
    play.instruct(f"{party} surrenders. Remove that side's units.")
    nobody_left = battle.stage == "combat" and not battle.attacker.active
    rounds.finish(TableUmpire(play), battle, "defender" if nobody_left else other(role))


@verbs.add(
    "auto",
    "has the referee roll out the rest by the default policy",
    sent_by=Sender.HOST,
    when=during("ground", "fast", "easy"),
    candidates=lambda state: ["auto"],
)
def auto(play: Fighting) -> None:
    from referee.games.sternenkinder.battles import policy

    battle = battle_of(play.state)
    speaking_side(play)
    play.insist(battle.stage == "combat", "battle-setup", "`end` must first close the setup.")
    policy.fight(TableUmpire(play, rolls=True), battle)


@verbs.add(
    "end", "ends the setup, or the unit's turn", sent_by=Sender.TURN, when=during(), candidates=lambda state: ["end"]
)
def end(play: Fighting) -> None:
    battle = battle_of(play.state)
    if battle.stage == "setup":
        close_setup(play, battle)
    else:
        rounds.end_turn(TableUmpire(play), *on_turn(play))
