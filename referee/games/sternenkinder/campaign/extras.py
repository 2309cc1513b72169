"""What joins a game's battle as its setup ends, without having been placed."""

from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, PLANETARY_SHIELD, Blueprint, blueprint, listing
from referee.games.sternenkinder.battles.setup import deploy
from referee.games.sternenkinder.battles.state import Battle
from referee.games.sternenkinder.campaign.parties import (
    available,
    engaged_defenses,
    engagement_of,
    parties,
    sides_of,
    unplaced,
)
from referee.games.sternenkinder.campaign.placing import fitted_by
from referee.games.sternenkinder.campaign.terrain import planet_hex
from referee.games.sternenkinder.data.tables import MILITIA_PER_LEVEL
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.fleets.contents import rostered, unseal
from referee.games.sternenkinder.fleets.holds import built_starbases, is_starbase
from referee.games.sternenkinder.model.distances import influenced
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.names import slug


def complete_setup(play: Stern, battle: Battle) -> None:
    state, engagement = play.state, engagement_of(play.state)
    for _, party in list(parties(state, battle)):
        _place_the_rest(play, battle, party)
        if not state.easy and battle.mode != "ground" and "missile base" in engaged_defenses(state, party):
            _man_the_missile_base(play, battle, party)
    if engagement.distant:
        return
    if battle.defender.player != NEUTRAL and (extras := _extra_defenders(play, engagement.at, battle)):
        for design in extras:
            battle.enlist("defender", design, extra=True)
        play.say(f"{battle.defender.player} also has {listing(extras)}.")
    if battle.mode == "space" and state.at(engagement.at).kind == "storm":
        play.instruct("Draw a storm card, and apply it to all ships with `set`.")


def _place_the_rest(play: Stern, battle: Battle, party: Player) -> None:
    """Without a map, all that is known to be there fights: neutrals, a garrison's armies, a starbase."""
    state = play.state
    if rostered(party) and battle.mode == "ground":
        unseal(play, party.name)
    placed = sides_of(battle, party.name)[0].units_of(party.name)
    waiting = unplaced(state, battle, party) if party.name == NEUTRAL or battle.mode == "ground" else []
    bases = [unit for unit in available(state, battle, party) if is_starbase(unit)]
    here = engagement_of(state).at in built_starbases(party) and not any(is_starbase(it.type) for it in battle.units)
    if here and bases and battle.arena == "space":
        waiting.append(blueprint(bases[0], "", "space"))
    if waiting and battle.mode != "space":
        deploy(play, battle, party.name, waiting)
    elif waiting and placed:
        play.warn(f"{party.name} has not placed {listing(waiting)}, which can come in as a later round starts.")


def _man_the_missile_base(play: Stern, battle: Battle, owner: Player) -> None:
    """On a map it stands on its planet, or as near as there is room."""
    side = sides_of(battle, owner.name)[0]
    if any(unit.type == MISSILE_BASE for unit in side.units) or not side.active:
        return
    base = battle.enlist(battle.role_of(owner.name) or "defender", blueprint(MISSILE_BASE, "", "space"), extra=True)
    base.ally = owner.name if owner.name in side.allies else ""
    if battle.mode == "space":
        base.at = board.nearest_free(battle, planet_hex(battle) or board.center(battle)[0])
    where = f" at {base.at}" if base.at else ""
    play.say(f"{owner.name}'s missile base joins as {base.id}{where}. It fires like `fire TARGET with torpedo`.")


def muster_militia(play: Stern, label: str, battle: Battle) -> list[str]:
    """Those that defend the planet. Any that go over to the attacker join that side now."""
    state = play.state
    attacker, defender = state.player(battle.attacker.player), state.player(battle.defender.player)
    count = MILITIA_PER_LEVEL * state.at(label).level
    swayed = label in influenced(state, attacker)
    kind = "infantry" if has_trait(state, defender, "drilled-militia") else "militia"
    if not swayed and not has_trait(state, defender, "defecting-militia"):
        return [kind] * count
    if not any(unit.extra for unit in battle.attacker.units):
        for _ in range(count):
            battle.enlist("attacker", blueprint(kind, "", "ground"), extra=True)
        play.say(f"The {count} militia fight for {attacker.name}, by {'influence' if swayed else 'slave labor'}.")
    return []


def _extra_defenders(play: Stern, label: str, battle: Battle) -> list[Blueprint]:
    state = play.state
    defender = state.player(battle.defender.player)
    standing = engaged_defenses(state, defender)
    if battle.mode == "easy":
        return [fitted_by(state, defender, blueprint("defense", "", "easy"))] * len(standing)
    if battle.mode != "ground":
        return []
    placed = [unit.type for unit in battle.defender.units]
    names = [] if state.easy else [name for name in map(slug, standing) if name not in (*placed, PLANETARY_SHIELD)]
    return [blueprint(name, "", "ground") for name in names + muster_militia(play, label, battle)]
