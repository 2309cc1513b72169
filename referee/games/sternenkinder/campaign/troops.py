"""Ground units and their transport: landing, leaving a ground battle, and going down with their ships."""

from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.sternenkinder.battles import board, rounds
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE
from referee.games.sternenkinder.battles.naming import on_turn
from referee.games.sternenkinder.battles.state import Battle, Combatant, ongoing
from referee.games.sternenkinder.campaign.parties import engaged_markers, engagement_of, is_garrison, sides_of
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.fleets.contents import strike, unseal
from referee.games.sternenkinder.fleets.holds import room, room_owned, ships_in, troops_in
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL

verbs = Verbs(needs="battles")


def _room_here(play: Stern, battle: Battle, party: Player) -> int:
    """By the rosters, or else at most what all their ships have."""
    state = play.state
    fleets = [name for name in engaged_markers(state, battle, party) if not party.pieces[name].army]
    if fleets and all(party.pieces[name].roster for name in fleets):
        unseal(play, party.name)
        return room(ships_in(state, party, fleets))
    if party.fitted:
        unseal(play, party.name)
    return room_owned(state, party, secretly=True) if fleets else 0


def require_ride(play: Stern, battle: Battle, party: Player, count: int) -> None:
    """For troops that are placed away from their own planet. An army that stands there has had its ride."""
    state, engagement = play.state, engagement_of(play.state)
    has_army = any(party.pieces[name].army for name in engaged_markers(state, battle, party))
    if has_army or is_garrison(state, battle, party) or not count:
        return
    count += sum(not unit.extra for unit in sides_of(battle, party.name)[0].units_of(party.name))
    landed = party.this_round.used.count(f"landing in {engagement.at}")
    holds_the_sky = party.fleets_at(engagement.at) and not state.side(battle.defender.player).fleets_at(engagement.at)
    space = landed if landed and not holds_the_sky else _room_here(play, battle, party)
    text = f"{party.name}'s ships here have transport room for {plural(space, 'ground unit')} at most, not {count}."
    if not (space or room_owned(state, party)):
        play.warn(f"Troops arrive in transporters, and the referee knows of none of {party.name}'s.")
    elif any(party.pieces[name].roster for name in engaged_markers(state, battle, party)) and not landed:
        if count > space:
            play.warn(text)
    else:
        play.require(count <= space, "armies", text)


def admit_withdrawal(play: Stern, battle: Battle, unit: Combatant) -> None:
    state, party = play.state, play.state.side(battle.holder(unit))
    if battle.mode != "ground":
        play.require(not unit.has("building"), "withdrawing", f"{unit} is a building, and can't leave.")
        return
    play.require(not unit.extra and not unit.has("building"), "ground-retreat", f"{unit} can't leave the planet.")
    gone = sum(it.status == "withdrawn" for it in sides_of(battle, party.name)[0].units_of(party.name))
    has_room = party.name == NEUTRAL or gone < _room_here(play, battle, party)
    text = f"{party.name} has no transport room left in {engagement_of(state).at} for {unit}."
    play.require(has_room, "ground-retreat", text)


def _over_an_enemys_planet(state: State) -> bool:
    battle = ongoing(state)
    return bool(battle and battle.mode == "space" and state.engagement and "planet" in battle.tiles.values())


@verbs.add(
    "land",
    "a transporter on the planet's hex leaves the battle, and its troops may invade whoever wins",
    when=_over_an_enemys_planet,
    candidates=lambda _: ["land"],
)
def land(play: Stern) -> None:
    (battle, ship), label, rule = on_turn(play), engagement_of(play.state).at, "battle-planet"
    planet, space = play.state.at(label), room([ship.design])
    play.insist(space and ship.status == "active", rule, f"{ship} is no transporter in flight.")
    hostile = planet.owner in battle.enemy(ship.role).parties and battle.holder(ship) != NEUTRAL
    play.insist(hostile, rule, f"{label} is not the enemy's planet.")
    bases = (it.at for it in battle.units if it.type == MISSILE_BASE and it.present)
    beside_its_base = any(battle.tiles.get(at) == "planet" and board.apart(at, ship.at) == 1 for at in bases)
    play.require(
        battle.tiles.get(ship.at) == "planet" or beside_its_base,
        rule,
        f"{ship.id} is at {ship.at}, and not on the planet.",
    )
    shielded = planet.shield and not ship.has("ignores-planetary-shield")
    play.require(not shielded, "invasion", f"A planetary shield covers {label}.")
    ship.status = "withdrawn"
    play.state.player(battle.holder(ship)).this_round.used += [f"landing in {label}"] * space
    play.instruct(
        f"{ship} lands up to {space} ground units. After this battle: `engage {planet.owner} ground {label}`."
    )
    rounds.end_turn(TableUmpire(play), battle, ship)


def lose_stranded(play: Stern, party: Player, fleets: list[str], lost_room: int, enemy: Player) -> None:
    """After a space battle, the troops that the rosters' ships can carry no longer. The cheapest go first."""
    state, label = play.state, engagement_of(play.state).at
    aboard, ships = troops_in(state, party, fleets), ships_in(state, party, fleets)
    if not aboard or state.at(label).owner == party.name:
        return
    ashore = party.this_round.used.count(f"landing in {label}")
    count = min(lost_room, len(aboard) - room(ships)) if ships else len(aboard) - ashore
    stranded = sorted(aboard, key=lambda unit: units()[unit].cost or 0)[: max(0, count)]
    for unit in stranded:
        any(strike(state, party.pieces[name], unit) for name in fleets)
    if stranded:
        play.say(f"{party.name}'s troops go down with the ships that carried them.")
        destroy_units(play, party, stranded, enemy)
