"""Opening a battle in a game, and the forces that each side has for it."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from referee.engine.verbs import Verbs
from referee.english import counted, joined
from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import Blueprint, suits
from referee.games.sternenkinder.battles.setup import open_battle, place_units, setup_guide
from referee.games.sternenkinder.battles.state import Battle, Mode, Side, battle_of
from referee.games.sternenkinder.campaign.conquest import (
    BY_HAND,
    may_attack,
    meeting_places,
    require_hostility,
)
from referee.games.sternenkinder.data.tables import DEFENSES
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.contents import aboard, fleet_hexes, unrostered, unseal
from referee.games.sternenkinder.fleets.steps import FLEET_HEX
from referee.games.sternenkinder.model.state import Engagement, Player, State, Stern
from referee.games.sternenkinder.model.turns import active, on_turn
from referee.games.sternenkinder.model.words import SIDE
from referee.language.names import slug
from referee.language.slots import Name

verbs = Verbs(needs="battles")
MODE = Name("kind of battle", ("space", "ground", "fast", "easy"))
MODE.most_words = 1


def defenses(state: State, owner: Player, label: str) -> list[str]:
    """The defensive buildings, in the order in which they fight."""
    planet = state.at(label)
    return [building for building in DEFENSES if building in planet.buildings and planet.owner == owner.name]


def is_defended(state: State, defender: Player, label: str) -> bool:
    """In space."""
    return bool(defender.pieces_at(label, "f") or (state.easy and defenses(state, defender, label)))


def require_fleet_and_turn(play: Stern, player: Player, label: str, what: str) -> None:
    """An attacker has one space battle, one bombardment and one ground battle per hex and round."""
    play.insist(play.state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(player.pieces_at(label, "f"), "engaging", f"{player.name} has no fleet in {label}.")
    done = f"{what} in {label}" in player.this_round.used
    play.require(not done, "engaging", f"{player.name} has had this round's {what} in {label}.")


def require_clear_sky(play: Stern, defender: Player, label: str, rule: str) -> None:
    text = f"{defender.name} still defends {label} in space: `engage {defender.name} {label}` comes first."
    play.require(not is_defended(play.state, defender, label), rule, text)


def _require_battle(play: Stern, player: Player, defender: Player, mode: str, label: str) -> None:
    state = play.state
    require_fleet_and_turn(play, player, label, _kind(mode))
    if mode != "ground":
        play.require(is_defended(state, defender, label), "engaging", f"{defender.name} has no defense in {label}.")
        return
    play.insist(state.at(label).owner == defender.name, "invasion", f"{label} is not {defender.name}'s planet.")
    require_clear_sky(play, defender, label, "invasion")
    shielded = "planetary shield" in state.at(label).buildings and not state.easy
    play.require(not shielded, "invasion", f"A planetary shield covers {label}: `bombard` it first.")


def _kind(mode: str) -> str:
    return "ground battle" if mode == "ground" else "space battle"


def _forces(player: Player, mode: str, enemy: Player) -> list[str]:
    """The units that can fight in such a battle."""
    return [unit for unit in usable_units(player, enemy.name).elements() if is_warship(unit) != (mode == "ground")]


def _where(play: Stern, player: Player, defender: Player, mode: str) -> str:
    """The one hex that fits, or else the one whose refusal says most."""
    met = meeting_places(play.state, player, defender)
    play.insist(met, "engaging", f"No fleet of {player.name}'s is at a fleet or planet of {defender.name}'s.")
    fitting = [label for label in met if play.allows(_require_battle, play, player, defender, mode, label)]
    if len(fitting) > 1:
        raise Invalid(f"That could be in {joined(fitting, 'or')}. Name the hex.")
    return (fitting or met)[0]


def _engagements(state: State) -> Iterator[str]:
    if state.phase != "battle":
        return
    player = active(state)
    for other in state.others(player.name):
        if may_attack(state, player, other):
            modes = [mode for mode in ("", " fast", " ground") if _forces(player, mode.strip(), other)]
            yield from (f"engage {other.name}{mode} {label}" for label in fleet_hexes(player) for mode in modes)


@verbs.add(
    "engage DEFENDER [MODE] [HEX]",
    "opens a space battle, a `fast` one, or a `ground` invasion",
    example="engage bob ground 3.7",
    candidates=_engagements,
    defender=SIDE,
    mode=MODE,
    hex=FLEET_HEX,
)
def engage(play: Stern, defender: Player, mode: Mode = "space", hex: str = "") -> None:
    state = play.state
    play.insist(defender is not state.neutral, "neutral-fleets", f"A neutral fleet is not engaged. {BY_HAND}")
    player = on_turn(play, "battle")
    require_hostility(play, player, defender)
    mode = "easy" if mode == "space" and state.easy else mode
    text = f"This game's combat is {state.options.combat}, which has no {mode} battles."
    play.require(mode == "ground" or (mode == "easy") == state.easy, "easy-fleets", text)
    label = hex or _where(play, player, defender, mode)
    _require_battle(play, player, defender, mode, label)
    battle = open_engagement(play, player, defender, mode, label)
    rostered = _rostered_sides(play, battle)
    if mode == "space" or not rostered:
        play.instruct(setup_guide(battle))
    _warn_if_unarmed(play, player, mode, defender)
    if mode != "ground" and not (state.easy and defenses(state, defender, label)):
        _warn_if_unarmed(play, defender, mode, player)
    if rostered:
        _deploy_rosters(play, battle, rostered)


def _warn_if_unarmed(play: Stern, player: Player, mode: Mode, enemy: Player) -> None:
    """The setup opens all the same, since it may be the referee's list of units that is wrong."""
    if not _forces(player, mode, enemy):
        name, lacking = player.name, "ground unit" if mode == "ground" else "warship"
        play.warn(
            f"{name} has no {lacking} to place, so this battle can't start. `undo` calls it off, "
            f"`{name}: surrender` loses it, and `set {slug(name)}.units` corrects the list."
        )


def muster(state: State, battle: Battle, side: Side) -> list[Blueprint]:
    """What the side's fleets bring to this battle. Empty unless each of them has a roster."""
    player, label = state.player(side.player), state.engagement.at if state.engagement else ""
    if unrostered(player, label) or (battle.mode == "ground" and side is battle.defender):
        return []
    designs = (design.blueprint for design in aboard(state, player, player.pieces_at(label, "f")))
    return [design for design in designs if design.arena == battle.arena and suits(design.unit, battle.arena)]


def _rostered_sides(play: Stern, battle: Battle) -> list[Side]:
    if not play.state.options.rosters:
        return []
    unseal(play)
    return [side for side in (battle.attacker, battle.defender) if muster(play.state, battle, side)]


def _deploy_rosters(play: Stern, battle: Battle, rostered: list[Side]) -> None:
    """On a map, a ship is secret until it is placed. Without one, the rosters are the whole deployment."""
    if battle.mode == "space":
        names = joined(side.player for side in rostered)
        play.say(f"The rosters of {names} check each `place`, and add the ship's items.")
        return
    for side in rostered:
        with play.speaking(side.player, forced=play.forced):
            place_units(play, muster(play.state, battle, side))
    others = (side.player for side in (battle.attacker, battle.defender) if side not in rostered)
    waiting = "".join(f"`{name}: place UNITS` names any others. " for name in others)
    play.instruct(f"{waiting}`end` starts round 1.")


def open_engagement(play: Stern, player: Player, defender: Player, mode: Mode, label: str) -> Battle:
    state = play.state
    player.this_round.used.append(f"{_kind(mode)} in {label}")
    state.engagement = Engagement(label)
    battle = open_battle(state, mode, player.name, defender.name)
    play.say(f"{player.name} (red) attacks {defender.name} (blue) in {label}.")
    for side, enemy in ((player, defender), (defender, player)):
        play.say(f"{side.name} owns {counted(_forces(side, mode, enemy))}.{held_back(side, enemy.name)}")
    return battle


def placings(state: State) -> Iterator[str]:
    """All the forces of a side that has placed none. Secret rosters would decide otherwise."""
    battle = battle_of(state)
    if not state.engagement or state.options.rosters:
        return
    for side, enemy in permutations((battle.attacker, battle.defender)):
        forces = _forces(state.player(side.player), battle.mode, state.player(enemy.player))
        if forces and not side.units:
            yield f"{side.player}: place {counted(forces)}"


def usable_units(player: Player, enemy: str) -> Counter[str]:
    """A hired army never fights its lender."""
    return Counter(player.units) - Counter(_hired_from(player, enemy))


def _hired_from(player: Player, lender: str) -> list[str]:
    return [it.unit for it in player.hired if it.lender == lender]


def held_back(player: Player, enemy: str) -> str:
    hired = _hired_from(player, enemy)
    return f" That leaves out {counted(hired)}, hired from {enemy}." if hired else ""
