"""Bombarding a planet in a game."""

from collections import Counter

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.errors import Refused
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import Blueprint, blueprint
from referee.games.sternenkinder.battles.unit_lists import UnitList
from referee.games.sternenkinder.campaign.conquest import enemy_planet, lose_levels
from referee.games.sternenkinder.campaign.engagements import (
    require_clear_sky,
    require_fleet_and_turn,
    sky_guards,
)
from referee.games.sternenkinder.campaign.parties import usable_units
from referee.games.sternenkinder.economy.buildings import demolish, find_building
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.fleets.contents import aboard, as_rostered, fleet_hexes, unrostered, unseal
from referee.games.sternenkinder.fleets.equipment import outfitted
from referee.games.sternenkinder.model.offers import At, hex_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import BUILDING, side_at
from referee.language.names import slug

verbs = Verbs(needs="battles")
HIT_FIRST = ("planetary shield", "fortress")


def _require_owned(play: Stern, player: Player, designs: list[Blueprint], enemy: Player) -> None:
    owned = usable_units(player, enemy.name)
    lacking = Counter(design.unit.id for design in designs) - owned
    text = f"{player.name} lacks {counted(lacking.elements())}, and has {counted(owned.elements())} for this."
    play.require(not lacking, "engaging", text)


def _by_the_rosters(play: Stern, player: Player, label: str, ships: list[Blueprint]) -> list[Blueprint]:
    """The ships as the fleets there hold them. Only those named fire, so only they are given away."""
    unseal(play, player.name)
    spare, firing = [it.blueprint for it in aboard(play.state, player, player.pieces_at(label, "f"))], []
    for ship in ships:
        alike = [it for it in spare if it.unit.id == ship.unit.id]
        play.require(alike, "rosters", f"By the rosters, {player.name}'s fleets in {label} don't hold all of those.")
        firing.append(as_rostered(ship, alike))
        if alike:
            spare.remove(firing[-1] if firing[-1] in alike else alike[0])
    return firing


def _is_rostered(state: State, player: Player, label: str) -> bool:
    return bool(state.options.rosters and player.fleets_at(label) and not unrostered(player, label))


def _targets(at: At) -> list[str]:
    """Others' undefended planets under the side's fleets, but for those that it has just bombarded."""
    state, player = at.state, side_at(at)
    fresh = (label for label in fleet_hexes(player) if f"bombardment in {label}" not in player.this_round.used)
    owners = {label: owner for label in fresh if (owner := state.at(label).owner) and owner != player.name}
    return [label for label, owner in owners.items() if not sky_guards(state, state.player(owner), player, label)]


def _ships_there(at: At) -> list[Blueprint]:
    """By the rosters, so only for their owner."""
    player = side_at(at)
    return [it.blueprint for it in aboard(at.state, player, player.pieces_at(at.given["hex"], "f"))]


def _ships(at: At) -> Counter[str]:
    player, label = side_at(at), at.given["hex"]
    owned = usable_units(player, at.state.at(label).owner or "")
    if at.private and _is_rostered(at.state, player, label):
        return owned & Counter(ship.unit.id for ship in _ships_there(at))
    return owned


def _troops(at: At) -> Counter[str]:
    """The planet's owner's, once the ships named can fire."""
    state, label = at.state, at.given["hex"]
    owner = state.at(label).owner
    return usable_units(state.player(owner), at.player) if owner and _may_fire(at) else Counter()


def _may_fire(at: At) -> bool:
    from referee.games.sternenkinder.battles import bombardment

    ships = at.given["units"]
    if _is_rostered(at.state, side_at(at), at.given["hex"]):
        if not at.private:
            return True
        there = _ships_there(at)
        ships = [as_rostered(ship, [it for it in there if it.unit.id == ship.unit.id]) for ship in ships]
    try:
        bombardment.bombarding_shots(ships, at.state.options)
    except Refused:
        return False
    return True


@verbs.add(
    "bombard HEX UNITS [against TROOPS]",
    "one volley from your ships at an undefended planet",
    example="bombard 3.7 apex against 2 infantry",
    hex=hex_among(_targets),
    units=UnitList("space").among(_ships),
    troops=UnitList("ground").among(_troops),
)
def bombard(play: Stern, hex: str, units: list[Blueprint], troops: list[Blueprint] | None = None) -> None:
    from referee.games.sternenkinder.battles import bombardment

    state, player = play.state, on_turn(play, "battle")
    play.require(not state.easy, "easy-fleets", "Easy combat has no bombardment.")
    owner = enemy_planet(play, player, hex)
    require_fleet_and_turn(play, player, hex, "bombardment")
    require_clear_sky(play, player, owner, hex, "engaging")
    _require_owned(play, player, units, owner)
    _require_owned(play, owner, troops or [], player)
    if _is_rostered(state, player, hex):
        units = _by_the_rosters(play, player, hex, units)
    units, planet = [outfitted(state, player, ship) for ship in units], state.systems[hex]
    fitted = {"planetary shield": f"shield {max(1, planet.shield)}", "fortress": ""}
    first = [blueprint(slug(name), fitted[name], "ground") for name in HIT_FIRST if name in planet.buildings]
    others = sum(building not in HIT_FIRST for building in planet.buildings)
    before = bombardment.Planet.of([*first, *(troops or [])], others, planet.level, planet.bombardment)
    player.this_round.used.append(f"bombardment in {hex}")
    planet.this_round.append("bombarded")
    _, after = bombardment.bombard(TableUmpire(play, player.name), units, before, state.options)
    planet.shield = after.shield
    for name in HIT_FIRST:
        if slug(name) in after.destroyed and name in planet.buildings:
            demolish(planet, name)
    destroy_units(play, owner, list((Counter(after.destroyed) & Counter(owner.units)).elements()), player)
    for _ in range(before.buildings - after.buildings):
        _destroy_building(play, player, hex)
    if planet.owner == owner.name:
        planet.bombardment = after.eyes
        if lost := min(planet.level, before.colony - after.colony):
            lose_levels(play, hex, player, lost)


def _destroy_building(play: Stern, player: Player, label: str) -> None:
    planet = play.state.systems[label]

    def find(building: str) -> str:
        return find_building(play, label, building)

    text = f"Which building on {label} does the hit destroy?"
    slot = BUILDING.offering(lambda _: planet.buildings)
    question = Choice(player.name, text, "bombarding", slot, lambda: planet.buildings, check=find, take_sole=True)
    question.if_none = f"The hit finds no building on {label} to destroy."
    if chosen := play.ask(question):
        play.instruct(f"Take {find(chosen)} off {label}.")
        demolish(planet, find(chosen))
