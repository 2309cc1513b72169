"""A battle as the players see it: the map, the units, and what the unit on turn can do."""

from collections.abc import Iterator, Sequence

from referee.blocks import Block, Grid, Hex, HexMap, Line, Piece, Sign, owners
from referee.engine.game import Figure
from referee.english import joined, shown
from referee.games.sternenkinder.battles import board, objectives, policy, rounds
from referee.games.sternenkinder.battles.firing import bearing
from referee.games.sternenkinder.battles.movement import TURNING, destinations, turns_like
from referee.games.sternenkinder.battles.shots import Shot, unused
from referee.games.sternenkinder.battles.state import COLORS, ROLES, Battle, Combatant
from referee.games.sternenkinder.battles.targets import ground_shots, ground_targets
from referee.games.sternenkinder.battles.umpire import needing, verdict
from referee.games.sternenkinder.battles.weapons import damage_in_words

_SIGNS: dict[str, Sign] = {
    "asteroid": "rocks",
    "nebula": "cloud",
    "mine": "mine",
    "planet": "planet",
    "black hole": "hole",
    "wreck": "wreck",
}
MOST_ROWS_UNDER_A_MAP, MOST_NAMED = 2, 6
_NUMBERS = ("shield", "armor", "hull", "move", "evasion", "aim", "reach")


def scores(battle: Battle) -> str:
    """`Ann 2 v Bob 1 units`."""
    sides = (battle.attacker, battle.defender)
    points = ", points {}:{}".format(*(side.points for side in sides)) if battle.objectives else ""
    return " v ".join(f"{side.player} {len(side.active)}" for side in sides) + f" units{points}"


def standing(battle: Battle) -> str:
    if battle.stage == "setup":
        return f"Battle setup: {scores(battle)}. `end` starts round 1."
    if battle.stage == "over":
        return f"The battle is over: {battle.side(battle.winner).player if battle.winner else 'nobody'} has won."
    stuck = battle.mode != "space" and not battle.begun and policy.is_stalemate(battle)
    note = " Stalemate: nobody can be hurt, so the attacker must withdraw." if stuck else ""
    unit = battle.current
    if unit is None:
        return f"Battle round {battle.round}: {scores(battle)}. `fire` plays it.{note}"
    left = [] if battle.turn.moved else ["move"]
    if battle.turn.attack != "spent" and _is_loaded(battle, unit):
        left.append("attack")
    place = f" at {unit.at} facing {unit.facing}; {' and '.join(left) or 'no action'} left" if unit.at else ""
    doomed = ", doomed," if unit.status == "doomed" else ""
    if battle.owner(unit) != battle.holder(unit):
        note = f" {battle.owner(unit)} plays it.{note}"
    return f"Battle round {battle.round}: {battle.holder(unit)}'s {unit}{doomed}{place or ' is on turn'}.{note}"


def _is_loaded(battle: Battle, unit: Combatant) -> bool:
    return battle.turn.attack == "unspent" or any(unused(battle, unit, weapon) > 0 for weapon in unit.design.arms)


def figures(battle: Battle) -> dict[str, Figure]:
    found: dict[str, Figure] = {
        "battle": f"{battle.mode}, {battle.stage}",
        "battle round": battle.round,
        "unit on turn": battle.current.id if battle.current else "",
        "battle winner": battle.winner or "",
    }
    for side in (battle.attacker, battle.defender):
        found[f"{side.player}'s units in battle"] = [str(unit) for unit in side.units]
        found[f"{side.player}'s tactical points"] = side.points
    for unit in battle.units:
        found[f"{unit.id}"] = unit.status + (f" at {unit.at} facing {unit.facing}" if unit.at and unit.present else "")
        found |= {f"{unit.id} {name}": getattr(unit, name) for name in _NUMBERS if _differs(unit, name)}
        found |= {f"{unit.id} {name}": "on" for name in ("hologram", "stabilizers", "on_recon") if getattr(unit, name)}
    found |= {f"tile {at}": tile for at, tile in sorted(battle.tiles.items())}
    return found | {it.name: f"at {it.at}, held by {shown(it.owner)}" for it in battle.objectives}


def _differs(unit: Combatant, name: str) -> bool:
    """Keeps figures that are 0 and always were out of the way."""
    return bool(getattr(unit, name) or getattr(unit.design, name, 0))


def overview(battle: Battle, players: Sequence[str]) -> list[Block]:
    """Under a map, the table of units gives way to one line, if it would push the map off the screen."""
    sides = " attacks ".join(f"{joined(battle.side(role).parties)} ({COLORS[role]})" for role in ROLES)
    blocks: list[Block] = [Line(f"{sides}: {battle.mode} battle", "heading")]
    blocks += [tactical_map(battle, players)] if battle.mode == "space" else []
    if battle.mode == "space" and len(battle.units) + bool(battle.objectives) > MOST_ROWS_UNDER_A_MAP:
        blocks.append(Line(_casualties(battle)))
    elif battle.units:
        blocks.append(roll_call(battle))
    if battle.objectives:
        points = ", ".join(f"{it.player} {it.points}" for it in (battle.attacker, battle.defender))
        held = (f"{it.name} {it.at}" + (f" ({COLORS[it.owner]})" if it.owner else "") for it in battle.objectives)
        blocks.append(Line(f"Objectives: {', '.join(held)}. Points: {points}, of {objectives.POINTS_TO_WIN}."))
    if later := [unit.id for unit in rounds.turn_order(battle)[1:] if battle.current]:
        more = f" and {len(later) - MOST_NAMED} more" if len(later) > MOST_NAMED else ""
        blocks.append(Line(f"Still to act this round: {', '.join(later[:MOST_NAMED])}{more}.", "quiet"))
    return [*blocks, Line(verdict(battle) if battle.stage == "over" else standing(battle), "standing")]


def _casualties(battle: Battle) -> str:
    hurt = [
        it for it in battle.units if it.present and it.layers != (it.design.shield, it.design.armor, it.design.hull)
    ]
    left = ", ".join(f"{it.id} {it.shield}/{it.armor}/{it.hull}" for it in hurt[:MOST_NAMED])
    damage = (
        f"Shield/armor/hull left: {left}{' …' if len(hurt) > MOST_NAMED else ''}." if hurt else "No ship is damaged."
    )
    return f"{damage} `show units` lists all."


def tactical_map(battle: Battle, players: Sequence[str]) -> HexMap:
    """Each player keeps the colour of their seat. The "red" or "blue" of a unit's name only tells its side."""
    return HexMap([_hex(battle, name) for name in board.names(battle.rules).values()], owners(players), tactical=True)


def _hex(battle: Battle, name: str) -> Hex:
    q, r = board.axial(name)
    objective = next((it for it in reversed(battle.objectives) if it.at == name), None)
    return Hex(
        name=name,
        q=q,
        r=r,
        terrain=battle.tiles.get(name, ""),
        sign=_SIGNS.get(battle.tiles.get(name, "")),
        dangerous=battle.tiles.get(name) in ("mine", "black hole"),
        owner=battle.side(objective.owner).player if objective and objective.owner else None,
        objective=objective.name if objective else None,
        pieces=[_piece(battle, unit) for unit in battle.units if unit.present and unit.at == name],
    )


def _piece(battle: Battle, unit: Combatant) -> Piece:
    left = unit.shield + unit.armor + unit.hull
    endures = max(left, unit.design.shield + unit.design.armor + unit.design.hull)
    owner, on_turn = battle.side(unit.role).player, unit is battle.current
    return Piece(unit.id, owner, unit.type, unit.facing, endures - left, endures, on_turn=on_turn)


def roll_call(battle: Battle) -> Grid:
    rows: list[tuple[str | int, ...]] = [
        (unit.id, unit.type, unit.design.initiative, *(_left(unit, layer) for layer in _NUMBERS[:3]), _notes(unit))
        for unit in battle.units
    ]
    return Grid(rows, ("", "unit", "init", "shield", "armor", "hull", ""))


def _left(unit: Combatant, layer: str) -> str:
    left, full = getattr(unit, layer), getattr(unit.design, layer)
    return f"{left}/{full}" if left or full else "-"


def _notes(unit: Combatant) -> str:
    if not unit.present:
        return unit.status
    notes = [f"{unit.at} {unit.facing}"] if unit.at else []
    if unit.status == "doomed":
        notes.append("doomed")
    notes += [name for name in ("hologram", "stabilizers") if getattr(unit, name)]
    if unit.on_recon:
        notes.append("on recon")
    notes += [*unit.marks, *([f"{unit.ally}'s"] if unit.ally else [])]
    return ", ".join(
        notes + [f"{name} {getattr(unit, name):+}" for name in ("eyes", "aim", "reach") if getattr(unit, name)]
    )


def unit_card(battle: Battle, unit: Combatant) -> list[Block]:
    from referee.games.sternenkinder.battles.wording import describe

    layers = ", ".join(f"{layer} {_left(unit, layer)}" for layer in _NUMBERS[:3])
    used = [f"{verb} {shown(it)}" for verb, it in (("fired", unit.fired), ("parried with", unit.parried)) if it]
    return [
        Line(f"{unit.id}: {battle.holder(unit)}'s {unit.design}", "heading"),
        Line(f"Now: {', '.join(filter(None, (layers, _notes(unit))))}." + "".join(f" It has {it}." for it in used)),
        Line(describe(unit.design)),
    ]


def outlook(battle: Battle) -> list[Block]:
    """Where the unit on turn can go, and whom it can hit on what roll."""
    unit = battle.current
    if unit is None:
        return []
    blocks: list[Block] = []
    if unit.at and not battle.turn.moved and (reachable := destinations(battle, unit)):
        turning = TURNING[turns_like(unit)][1] if turns_like(unit) in TURNING else "turns freely"
        ways = ", ".join(f"{at} ({steps})" for at, steps in sorted(reachable.items()))
        blocks.append(Line(f"{unit.id} {turning}, and can reach {ways}."))
    rows = [
        (
            shot.target.id,
            shot.weapon.id,
            f"{shot.dice}d6 {needing(shot)}, {damage_in_words(shot.profile.damage)} damage",
        )
        for shot in _possible_shots(battle, unit)
        if shot.target
    ]
    return [*blocks, Line("It can hit:"), Grid(rows)] if rows else [*blocks, Line("It can hit nobody now.")]


def _possible_shots(battle: Battle, unit: Combatant) -> Iterator[Shot]:
    if battle.mode == "ground":
        yield from (shot for target in ground_targets(battle, unit) for shot in ground_shots(battle, unit, target))
    elif battle.turn.attack != "spent":
        yield from (shot for enemy in battle.enemy(unit.role).active for shot in bearing(battle, unit, enemy)[0])
