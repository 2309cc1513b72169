"""Before the fighting: opening a battle, laying tiles and objectives, and placing units."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, cast, get_args

from referee.engine.seats import Sender
from referee.engine.state import PLAYER_NAME
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles import board, objectives, rounds, specials
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, PLANETARY_SHIELD, Blueprint
from referee.games.sternenkinder.battles.board import DIRECTION, HEX, TILE
from referee.games.sternenkinder.battles.host import host
from referee.games.sternenkinder.battles.naming import during, in_setup, speaking_side
from referee.games.sternenkinder.battles.setup_steps import free_berths, objective_hexes, tile_hexes
from referee.games.sternenkinder.battles.state import (
    ROLES,
    Battle,
    BattleState,
    Combatant,
    Direction,
    Fighting,
    Mode,
    Objective,
    Role,
    Side,
    Tile,
    battle_of,
    ongoing,
    other,
)
from referee.games.sternenkinder.battles.unit_lists import BlueprintName, UnitList
from referee.language.slots import ListOf, Name, Text

verbs = Verbs(needs="battles")
MOST_TILES = 4  # of asteroids and nebulae together, and of each player's mines


def open_battle(state: BattleState[Any], mode: Mode, attacker: str, defender: str) -> Battle:
    """Replaces the last battle with one in its setup."""
    state.battle = Battle(
        mode=mode, rules=state.options.house_rules(), attacker=Side(attacker), defender=Side(defender)
    )
    return state.battle


def zones(battle: Battle) -> str:
    return ", ".join(f"{battle.side(role).player} in {board.zone_rows(battle, role)}" for role in ROLES)


def setup_guide(battle: Battle) -> str:
    """How the units get into a battle that has just been opened."""
    red, blue = battle.attacker.player, battle.defender.player
    if battle.mode == "space":
        deploy = f"then deploy, like `place k1 at b1`: {zones(battle)}"
        return f"Lay any `tile` and `objective`, {deploy}. `end` starts round 1."
    example = {"ground": "2 infantry, tank", "fast": "2 k1, aegis", "easy": "2 fleet"}[battle.mode]
    if battle.attacker.pilot or battle.defender.pilot:
        return (
            f"Name the units, like `{blue if battle.attacker.pilot else red}: place {example}`. `end` starts round 1."
        )
    return f"Name the units, like `{red}: place {example}` and `{blue}: place ...`. `end` starts round 1."


def guide_by_own_units(battle: Battle, spare: Mapping[str, Counter[str]]) -> str:
    """As `setup_guide`, with examples from `spare`: what each party has to place."""
    lines = []
    for role in ROLES:
        side = battle.side(role)
        if not side.pilot and (unit := next(iter(spare[side.player]), None)):
            berth = f" at {_berth(battle, role)}" if battle.mode == "space" else ""
            lines.append(f"`{side.player}: place {unit}{berth}`")
    how = f", like {joined(lines)}" if lines else " with `place`"
    if battle.mode == "space":
        return f"Lay any `tile` and `objective`, then deploy{how}: {zones(battle)}. `end` starts round 1."
    return f"Name the units{how}. `end` starts round 1."


def _berth(battle: Battle, role: Role) -> str:
    zone = (at for at in board.names(battle.rules).values() if board.zone(battle, at) == role)
    return next((at for at in zone if not board.occupants(battle, at)), "HEX")


def _rematches(state: BattleState[Any]) -> Iterator[str]:
    yield from () if ongoing(state) else (f"engage {name}" for name in state.names)


@verbs.add(
    "engage PLAYER [MODE] [HEX]",
    "opens the skirmish's next battle: on the map, or ground, fast or easy",
    example="engage bob fast",
    when=lambda state: state.options.skirmish != "no",
    candidates=_rematches,
    player=PLAYER_NAME,
    mode=Name("kind of battle", get_args(Mode)),
    hex=Text(1),
)
def engage(play: Fighting, player: str, mode: str = "space", hex: str = "") -> None:
    state = play.state
    if hex and not hex[0].isdigit():
        Name("kind of battle", get_args(Mode)).read(hex, state)
    attacker = play.speaker or (state.battle.attacker.player if state.battle else state.names[0])
    play.require(not ongoing(state), "skirmish", "This battle is not over yet. `surrender` would end it.")
    play.insist(attacker != player, "skirmish", f"{player} needs an opponent. Type `ATTACKER: engage DEFENDER`.")
    battle = open_battle(state, cast(Mode, mode), attacker, player)
    play.say(f"{attacker} (red) attacks {player} (blue).")
    play.instruct(setup_guide(battle))


@verbs.add(
    "tile TILE HEXES",
    "lays asteroids, nebulae, mines, a planet or the black hole",
    sent_by=Sender.TABLE,
    example="tile asteroid c3, e5",
    when=during("space"),
    tile=TILE.offering(lambda _: [tile for tile in get_args(Tile) if tile != "wreck"]),
    hexes=ListOf(HEX.offering(tile_hexes), counts=False),
)
def lay(play: Fighting, tile: Tile, hexes: list[str]) -> None:
    battle = in_setup(play, "lay tiles")
    if tile in ("planet", "black hole") and [battle.tiles.get(at) for at in hexes] == [tile]:
        play.say(f"The {tile} is on {hexes[0]} already.")
        return
    role = host(play).admit_tile(play, battle, tile) or speaking_side(play)
    for at in hexes:
        board.require_on_map(battle, at)
        play.insist(at not in battle.tiles, "battle-tiles", f"{at} already has a tile: {battle.tiles.get(at)}.")
        marked = [objective.name for objective in battle.objectives if objective.at == at]
        play.require(not marked, "battle-tiles", f"{at} holds the objective {joined(marked)}.")
        _require_fitting(play, battle, role, tile, at)
        battle.tiles[at] = tile
        battle.side(role).mines += tile == "mine"
    play.say(f"{tile.capitalize()} on {joined(hexes)}.")


def _require_fitting(play: Fighting, battle: Battle, role: Role, kind: Tile, at: str) -> None:
    side, zone = battle.side(role), board.zone(battle, at)
    play.require(kind != "wreck", "wrecks", "Only a destroyed ship leaves a wreck.")
    if kind == "planet":
        play.require(zone != other(role), "battle-tiles", f"{at} lies in the zone of {side.player}'s enemy.")
    elif kind == "black hole":
        middle = board.center(battle)
        play.insist(not board.black_hole(battle), "battle-tiles", "The map already has its black hole.")
        play.insist(not board.occupants(battle, at), "battle-tiles", f"A unit stands on {at}.")
        play.require(at in middle, "battle-tiles", f"The black hole goes in the center: {joined(middle, 'or')}.")
    else:
        play.require(not zone, "battle-tiles", f"{at} lies in a deployment zone, where no {kind} may go.")
    if kind == "mine":
        play.require(side.mines < MOST_TILES, "battle-tiles", f"{side.player} has only {MOST_TILES} mines to lay.")
    elif kind in ("asteroid", "nebula"):
        laid = sum(each in ("asteroid", "nebula") for each in battle.tiles.values())
        play.require(laid < MOST_TILES, "battle-tiles", f"A map has {MOST_TILES} asteroids and nebulae at most.")


@verbs.add(
    "objective NAME HEX",
    "lays a tactical objective",
    sent_by=Sender.TABLE,
    example="objective radar d4",
    when=during(),
    name=objectives.OBJECTIVE,
    hex=HEX.offering(objective_hexes),
)
def objective(play: Fighting, name: str, hex: str) -> None:
    laid = lay_objective(play, name, hex)
    host(play).admit_objective(play, battle_of(play.state), name, laid.owner)


def lay_objective(play: Fighting, name: str, hex: str) -> Objective:
    """All but who may choose it."""
    rule = "tactical-objectives"
    play.insist(battle_of(play.state).mode == "space", rule, "A battle without a map has no tactical objectives.")
    battle = in_setup(play, "lay objectives")
    board.require_on_map(battle, hex)
    play.insist(not objectives.find(battle, name), rule, f"{name} is already on the map.")
    play.require(hex not in battle.tiles, rule, f"{hex} has a tile: {battle.tiles.get(hex)}.")
    for laid in battle.objectives:
        play.require(board.apart(laid.at, hex) >= 2, rule, f"{hex} is less than 2 from {laid.name} at {laid.at}.")
    owner = board.zone(battle, hex)
    if name in objectives.GENERAL:
        play.require(not owner, rule, f"{name} is a general objective, which goes outside both zones.")
        owner = None
    else:
        play.require(owner, rule, f"{name} is a special objective, which goes in its side's zone.")
        _require_own_zone(play, battle, owner or speaking_side(play), hex)
    battle.objectives.append(Objective(name, hex, owner))
    play.say(f"{name} on {hex}" + (f", held by {battle.side(owner).player}." if owner else ", held by nobody."))
    return battle.objectives[-1]


def _require_own_zone(play: Fighting, battle: Battle, role: Role, at: str) -> None:
    side = battle.side(role)
    text = f"{at} lies in {side.player}'s zone, not {play.speaker}'s."
    play.require(not play.speaker or battle.role_of(play.speaker) == role, "deployment", text)
    play.act_for(play.speaker or side.commander)


@verbs.add(
    "place UNIT at HEX [facing DIR]",
    "deploys a ship, or brings it in as a round starts",
    example="place cruiser with 2 torpedo and shield 1 at d2",
    when=during("space"),
    unit=BlueprintName("space"),
    hex=HEX.offering(free_berths),
    dir=DIRECTION,
)
def place_ship(play: Fighting, unit: Blueprint, hex: str, dir: Direction | None = None) -> None:
    battle = battle_of(play.state)
    board.require_on_map(battle, hex)
    zones = f"{board.zone_rows(battle, 'attacker')} and {board.zone_rows(battle, 'defender')}"
    play.require(board.zone(battle, hex), "deployment", f"{hex} lies outside the deployment zones, {zones}.")
    role = board.zone(battle, hex) or speaking_side(play)
    _require_own_zone(play, battle, role, hex)
    role = speaking_side(play) if play.speaker else role
    party = battle.side(role).party(play.speaker)
    play.act_for(play.speaker or battle.side(role).commander)
    play.insist(hex != board.black_hole(battle), "deployment", f"{hex} is taken by the black hole.")
    there = board.occupants(battle, hex)
    play.insist(not there, "deployment", f"{hex} is taken by {joined(map(str, there))}.")
    for ship in enlist(play, battle, party, [unit]):
        ship.at, ship.facing = hex, dir or ("n" if role == "attacker" else "s")
        play.say(f"{party} places {ship} at {hex}, facing {ship.facing}.")


@verbs.add(
    "place UNITS",
    "names the speaker's units",
    example="bob: place 2 infantry, tank",
    when=during("ground", "fast", "easy"),
    units=UnitList(),
)
def place_units(play: Fighting, units: list[Blueprint]) -> None:
    battle = battle_of(play.state)
    shielded = any(design.unit.id == PLANETARY_SHIELD for design in units)
    play.insist(not shielded, PLANETARY_SHIELD, "No ground battle is fought while a planetary shield stands.")
    deploy(play, battle, battle.side(speaking_side(play)).party(play.speaker), units)


def deploy(play: Fighting, battle: Battle, party: str, designs: list[Blueprint]) -> None:
    """Without a map."""
    play.say(f"{party} places {joined(map(str, enlist(play, battle, party, designs))) or 'nothing'}.")


def enlist(play: Fighting, battle: Battle, party: str, designs: list[Blueprint]) -> list[Combatant]:
    from referee.games.sternenkinder.battles.caveats import caveats

    role = battle.role_of(party) or "attacker"
    text = "Reinforcements arrive from round 2 on, before the round's first action."
    play.require(battle.admits_units, "reinforcements", text)
    count = len(battle.side(role).units) + len(designs)
    play.insist(count <= MOST_UNITS, "battle-limits", f"A side has {MOST_UNITS} units at most.")
    known = set(caveats(unit.design for unit in battle.units))
    arrivals = [battle.enlist(role, design) for design in host(play).admit(play, battle, party, designs)]
    for unit in arrivals:
        unit.ally = party if party in battle.side(role).allies else ""
    for text in caveats(unit.design for unit in arrivals):
        if text not in known:
            play.warn(text)
    if not battle.begun:
        battle.queue = []  # the turns are ordered anew
    return arrivals


def close_setup(play: Fighting, battle: Battle) -> None:
    speaking_side(play)
    host(play).complete_setup(play, battle)
    for side in (battle.attacker, battle.defender):
        text = f"{side.player} has no unit yet: `place` one, or give up with `{side.player}: surrender`."
        play.require(any(not unit.is_bystander for unit in side.active), "battle-setup", text)
    if play.state.options.objectives == "units":
        specials.take_the_field(TableUmpire(play), battle)
    rounds.start(TableUmpire(play), battle)
