"""Who takes part in a game's battle, and with which forces."""

from collections import Counter
from collections.abc import Iterator

from referee.english import counted
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, Blueprint, blueprint, suits
from referee.games.sternenkinder.battles.state import ROLES, Battle, Combatant, Role, Side
from referee.games.sternenkinder.data.tables import DEFENSES
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.contents import aboard
from referee.games.sternenkinder.fleets.designs import read_design
from referee.games.sternenkinder.fleets.holds import built_starbases, is_starbase
from referee.games.sternenkinder.fleets.neutrals import neutral_ships
from referee.games.sternenkinder.galaxy.strength import hostile_neutrals
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import NEUTRAL

CIVILIAN_HULLS = {"r": "research-ship", "c": "colony-ship"}


def engagement_of(state: State) -> Engagement:
    assert state.engagement, "only a game's battle has parties"
    return state.engagement


def sides_of(battle: Battle, party: str) -> tuple[Side, Side]:
    """Its own, and the enemy."""
    role: Role = battle.role_of(party) or "attacker"
    return battle.side(role), battle.enemy(role)


def parties(state: State, battle: Battle) -> Iterator[tuple[Side, Player]]:
    return ((battle.side(role), state.side(name)) for role in ROLES for name in battle.side(role).parties)


def defenses(state: State, owner: Player, label: str) -> list[str]:
    """The defensive buildings, in the order in which they fight."""
    planet = state.at(label)
    return [building for building in DEFENSES if building in planet.buildings and planet.owner == owner.name]


def engaged_defenses(state: State, owner: Player) -> list[str]:
    engagement = engagement_of(state)
    return [] if engagement.distant else defenses(state, owner, engagement.at)


def engaged_markers(state: State, battle: Battle, party: Player) -> list[str]:
    """In space, the armies stay out of it."""
    engagement = engagement_of(state)
    if engagement.distant:
        mine = party.name == battle.attacker.player
        sent = engagement.distant.fleets if mine else engagement.distant.allied.get(party.name, [])
        return [name for name in sent if name in party.pieces]
    if party.name == NEUTRAL:
        enemy = state.player(sides_of(battle, NEUTRAL)[1].player)
        return hostile_neutrals(state, enemy, engagement.at) or party.pieces_at(engagement.at)
    return party.pieces_at(engagement.at, "f") if battle.mode == "ground" else party.fleets_at(engagement.at)


def waiting_civilians(state: State, battle: Battle, party: Player) -> dict[str, str]:
    """The party's civilian ships in the system that are not in its space battle, each with its hull."""
    engagement = engagement_of(state)
    if engagement.distant or battle.arena != "space" or party.name == NEUTRAL:
        return {}
    placed = fighting_civilians(state, battle, party)
    return {name: CIVILIAN_HULLS[name[0]] for name in party.pieces_at(engagement.at, "rc") if name not in placed}


def fighting_civilians(state: State, battle: Battle, party: Player) -> dict[str, Combatant]:
    """By the name of the piece, while it is in the system."""
    engagement, own = engagement_of(state), sides_of(battle, party.name)[0].units_of(party.name)
    placed = {engagement.civilians.get(unit.id): unit for unit in own}
    return {name: placed[name] for name in party.pieces_at(engagement.at, "rc") if name in placed}


def usable_units(player: Player, enemy: str) -> Counter[str]:
    """A hired army never fights its lender."""
    return Counter(player.units) - Counter(_hired_from(player, enemy))


def _hired_from(player: Player, lender: str) -> list[str]:
    return [it.unit for it in player.hired if it.lender == lender]


def held_back(player: Player, enemy: str) -> str:
    hired = _hired_from(player, enemy)
    return f" That leaves out {counted(hired)}, hired from {enemy}." if hired else ""


def fit_for(mode: str, owned: Counter[str]) -> list[str]:
    """The units that can fight in such a battle."""
    return [unit for unit in owned.elements() if is_warship(unit) != (mode == "ground")]


def available(state: State, battle: Battle, party: Player) -> Counter[str]:
    """All that the party could have here, as far as that is public."""
    if party.name == NEUTRAL:
        return Counter(design.unit.id for design in muster(state, battle, party))
    owned, engagement = usable_units(party, sides_of(battle, party.name)[1].player), engagement_of(state)
    bases = [unit for unit in owned.elements() if is_starbase(unit)]
    sited = built_starbases(party)
    if engagement.distant or (len(sited) >= len(bases) and engagement.at not in sited):
        owned -= Counter(bases)
    elif not engaged_markers(state, battle, party) and battle.mode != "ground":
        owned = Counter(bases if engagement.at in sited else ())
    if not state.easy and "missile base" in engaged_defenses(state, party):
        owned[MISSILE_BASE] += 1
    return owned


def muster(state: State, battle: Battle, party: Player) -> list[Blueprint]:
    """What the party's markers are known to bring. A player's bring nothing unless each of them has a roster."""
    markers, distant = engaged_markers(state, battle, party), engagement_of(state).distant
    if party.name == NEUTRAL and distant:
        listed = [read_design(text, state).blueprint for text in distant.foes]
        return [blueprint(design.unit.id, design.fitted, battle.arena) for design in listed]
    if party.name == NEUTRAL:
        ships = (unit for unit in neutral_ships(state, markers) if suits(units()[unit], battle.arena))
        return [blueprint(unit, "", battle.arena) for unit in ships]
    if not all(party.pieces[name].roster for name in markers):
        return []
    designs = (design.blueprint for design in aboard(state, party, markers))
    return [design for design in designs if design.arena == battle.arena and suits(design.unit, battle.arena)]


def unplaced(state: State, battle: Battle, party: Player) -> list[Blueprint]:
    """What is left of the muster."""
    waiting = muster(state, battle, party)
    for unit in (unit for unit in sides_of(battle, party.name)[0].units_of(party.name) if not unit.extra):
        if alike := [design for design in waiting if design.unit.id == unit.type]:
            waiting.remove(unit.design if unit.design in alike else alike[0])
    return waiting


def is_unlisted(state: State, battle: Battle, party: Player) -> bool:
    """Whether it is a neutral fleet whose ships are only named as they are placed."""
    return party.name == NEUTRAL and not muster(state, battle, party)


def is_garrison(state: State, battle: Battle, party: Player) -> bool:
    """Whether it fights on its own ground, where troops need neither a marker nor transport."""
    engagement = engagement_of(state)
    return battle.mode == "ground" and not engagement.distant and state.at(engagement.at).owner == party.name
