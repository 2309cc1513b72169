"""Bringing the rosters into a battle. A unit is secret until it is placed."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from referee.blocks import Line
from referee.english import joined
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import Blueprint, suits
from referee.games.sternenkinder.battles.naming import speaking_side
from referee.games.sternenkinder.battles.setup import place_units, setup_guide
from referee.games.sternenkinder.battles.state import Battle, Side, battle_of
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.rosters.entering import aboard, unrostered, unseal


def muster(state: State, battle: Battle, side: Side) -> list[Blueprint]:
    """What the side's fleets bring to this battle. Empty unless each of them has a roster."""
    player, label = state.player(side.player), state.engagement.at if state.engagement else ""
    if unrostered(player, label) or (battle.mode == "ground" and side is battle.defender):
        return []
    designs = (design.blueprint for design in aboard(state, player, player.pieces_at(label, "f")))
    return [design for design in designs if design.arena == battle.arena and suits(design.unit, battle.arena)]


def engage(play: Stern, printed: Callable[..., None], **arguments: Any) -> None:
    """Without a map, the rosters are the whole deployment."""
    printed(play, **arguments)
    state, battle = play.state, battle_of(play.state)
    unseal(play)
    sides = (battle.attacker, battle.defender)
    known = [side for side in sides if muster(state, battle, side)]
    if not known:
        return
    if battle.mode == "space":
        play.say(f"The rosters of {joined(it.player for it in known)} check each `place`, and add the ship's items.")
        return
    play.told = [it for it in play.told if it != Line(setup_guide(battle), "hands")]
    for side in known:
        with play.speaking(side.player, forced=play.forced):
            place_units(play, muster(state, battle, side))
    waiting = "".join(f"`{side.player}: place UNITS` names any others. " for side in sides if side not in known)
    play.instruct(f"{waiting}`end` starts round 1.")


def _unplaced(state: State, battle: Battle, side: Side) -> list[Blueprint]:
    waiting = muster(state, battle, side)
    for unit in (unit for unit in side.units if not unit.extra):
        alike = [design for design in waiting if design.unit.id == unit.type]
        if alike:
            waiting.remove(unit.design if unit.design in alike else alike[0])
    return waiting


def _as_rostered(ship: Blueprint, alike: list[Blueprint]) -> Blueprint:
    """A ship named by its hull alone is fitted as the roster has it."""
    return ship if ship.fitted or ship in alike or not alike else alike[0]


def place(play: Stern, printed: Callable[..., None], **arguments: Any) -> None:
    state, battle = play.state, battle_of(play.state)
    if ship := arguments.get("unit"):
        board.require_on_map(battle, arguments["hex"])
        role = (None if play.speaker else board.zone(battle, arguments["hex"])) or speaking_side(play)
        alike = [it for it in _unplaced(state, battle, battle.side(role)) if it.unit.id == ship.unit.id]
        arguments["unit"] = _as_rostered(ship, alike)
    before = {side.player: len(side.units) for side in (battle.attacker, battle.defender)}
    printed(play, **arguments)
    unseal(play)
    for side in (battle.attacker, battle.defender):
        if len(side.units) > before[side.player] and (mustered := muster(state, battle, side)):
            owned = state.player(side.player).units  # an armed missile base is none of them
            placed = Counter(unit.type for unit in side.units if unit.type in owned and not unit.extra)
            text = f"By the rosters, {side.player}'s fleets here don't hold that."
            play.require(not placed - Counter(design.unit.id for design in mustered), "rosters", text)


def bombard(play: Stern, printed: Callable[..., None], hex: str, units: list[Blueprint], **arguments: Any) -> None:
    """Only the ships named fire, so only they are given away."""
    state, player = play.state, on_turn(play, "battle")
    if player.pieces_at(hex, "f") and not unrostered(player, hex):
        unseal(play)
        spare, firing = [it.blueprint for it in aboard(state, player, player.pieces_at(hex, "f"))], []
        for ship in units:
            alike = [it for it in spare if it.unit.id == ship.unit.id]
            play.require(alike, "rosters", f"By the rosters, {player.name}'s fleets in {hex} don't hold all of those.")
            firing.append(_as_rostered(ship, alike))
            if alike:
                spare.remove(firing[-1] if firing[-1] in alike else alike[0])
        units = firing
    printed(play, hex=hex, units=units, **arguments)
