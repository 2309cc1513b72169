"""Booking a battle in a game once it is over: losses, weariness, conquest and the retreat."""

from collections import Counter

from referee.english import counted
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.prices import credit
from referee.games.sternenkinder.bookkeeping.wars import note_victory
from referee.games.sternenkinder.campaign.conquest import take_planet
from referee.games.sternenkinder.campaign.earnings import settle_objectives
from referee.games.sternenkinder.campaign.parties import (
    engaged_defenses,
    engaged_markers,
    engagement_of,
    fighting_civilians,
    is_unlisted,
    sides_of,
)
from referee.games.sternenkinder.campaign.retreats import destroy_fought, note_withdrawal, retreat, survivors
from referee.games.sternenkinder.campaign.troops import lose_stranded
from referee.games.sternenkinder.economy.buildings import demolish
from referee.games.sternenkinder.economy.forces import add_units
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.fleets.contents import strike
from referee.games.sternenkinder.fleets.holds import is_starbase, note_armies, room
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.names import slug


def conclude(play: Stern, engagement: Engagement, battle: Battle) -> None:
    """Runs again after each question, so the books are done only once."""
    state = play.state
    role = battle.winner or "defender"
    won, lost = battle.side(role), battle.enemy(role)
    winner, loser = state.side(won.player), state.side(lost.player)
    in_space = battle.mode != "ground"
    conquers = not in_space and role == "attacker" and not engagement.distant
    if not engagement.booked:
        settle_objectives(play, battle)
        engagement.booked = True
        for side, enemy in ((won, loser), (lost, winner)):
            for name in side.parties:
                _book_losses(play, battle, state.side(name), enemy, beaten=side is lost)
        if in_space and not engagement.distant:
            fire(play, winner, "damage", Occasion(counted=won.dealt))
            fire(play, loser, "damage", Occasion(counted=lost.dealt))
        note_victory(play, winner, loser)
        if conquers and state.at(engagement.at).owner == loser.name:
            take_planet(play, engagement.at, winner)
        _reward(play, battle, winner)
        for name in won.parties:
            _point_out_withdrawals(play, battle, state.side(name))
        if lost.spoils and loser.name != NEUTRAL:
            loser.loot += lost.spoils
            play.instruct(f"{loser.name} has {loser.loot} loot to spend, from the schemes.")
    if _ends_the_kosme_fleet(state, battle) and not state.winners:
        consequences(play).kosme_beaten(play, loser if winner.name == NEUTRAL else winner)
    if conquers and not state.winners:
        check_last_planet(play, loser)
    if in_space and not engagement.distant:
        for name in lost.parties:
            if not state.winners and (lost.units_of(name) or name == lost.player):
                retreat(play, battle, state.side(name), winner)
    state.engagement = None


def _ends_the_kosme_fleet(state: State, battle: Battle) -> bool:
    if not battle.role_of(NEUTRAL) or engagement_of(state).distant:
        return False
    fallen = sides_of(battle, NEUTRAL)[0].types("destroyed")
    return any(map(is_kosme, fallen)) and not any(map(is_kosme, state.neutral.units))


def _point_out_withdrawals(play: Stern, battle: Battle, party: Player) -> None:
    """Of one on the winning side."""
    engagement, own = engagement_of(play.state), sides_of(battle, party.name)[0].units_of(party.name)
    gone = [it for it in own if it.status == "withdrawn" and not it.extra]
    landed = f"landing in {engagement.at}" in party.this_round.used
    if gone and battle.mode != "ground" and party.name != NEUTRAL and not (engagement.distant or landed):
        note_withdrawal(party, engagement.at)
        piece = engagement.civilians.get(gone[0].id) or party.free_name("f")
        play.instruct(
            f"{counted(it.type for it in gone)} withdrew, and must retreat although that side won: "
            f"`{party.name}: withdraw {piece} to HEX`."
        )


def _reward(play: Stern, battle: Battle, winner: Player) -> None:
    distant = engagement_of(play.state).distant
    if winner.name == NEUTRAL:
        return
    if distant:
        credit(play, winner, distant.reward, "the distant war")
        play.instruct("Take the card's reward, and no loot." if not distant.reward else "Discard the card.")
    elif battle.loot:
        winner.loot += battle.loot
        play.instruct(f"{winner.name} has {winner.loot} loot to spend, like `{winner.name}: loot 1`.")


def _book_losses(play: Stern, battle: Battle, party: Player, enemy: Player, *, beaten: bool) -> None:
    state, engagement = play.state, engagement_of(play.state)
    side = sides_of(battle, party.name)[0]
    own, markers = side.units_of(party.name), engaged_markers(state, battle, party)
    if party.name == NEUTRAL and engagement.distant:
        return
    if markers and is_unlisted(state, battle, party):
        ships = [unit.type for unit in own if not unit.extra]
        party.pieces[markers[0]].ships = list(ships)
        add_units(play, party, ships)
    for building in _ruins(engaged_defenses(state, party), own):
        demolish(state.systems[engagement.at], building)
        play.instruct(f"Take the {building} off {engagement.at}.")
    for unit in own if beaten and battle.mode != "ground" else ():
        if unit.status == "active" and not unit.extra and (party.name == NEUTRAL or is_starbase(unit.type)):
            unit.status, unit.shield, unit.armor, unit.hull = "destroyed", 0, 0, 0  # neither retreats
            any(strike(state, party.pieces[name], unit.type) for name in markers)
    fallen = [unit for unit in own if unit.status == "destroyed" and not unit.extra]
    if any(is_starbase(unit.type) for unit in fallen) and engagement.at in party.starbases:
        party.starbases.remove(engagement.at)
    fought = own or (beaten and party.name == side.player)  # a surrender may come before it has placed any
    wiped_out = fought and not survivors(battle, own)
    if party.name == NEUTRAL:
        _book_neutral_losses(play, markers, fallen, enemy, wiped_out=bool(wiped_out))
        return
    destroy_fought(play, party, fallen, enemy)
    for name, unit in fighting_civilians(state, battle, party).items():
        if unit.status == "destroyed":
            remove(play, party, name, to=enemy)
    if battle.mode != "ground":
        lose_stranded(play, party, markers, room(unit.design for unit in fallen), enemy)
        note_armies(state)
    for name in (name for name in markers if name in party.pieces) if wiped_out else ():
        is_empty = party.pieces[name].army if battle.mode == "ground" else not party.pieces[name].army
        if is_empty and not (party.pieces[name].roster and battle.mode == "ground"):
            remove(play, party, name)
    leave(play, party, engagement.at)


def _book_neutral_losses(
    play: Stern, markers: list[str], fallen: list[Combatant], enemy: Player, *, wiped_out: bool
) -> None:
    """The markers come first, since the last neutral unit may end a crisis that clears them away."""
    neutral, lost = play.state.neutral, Counter(unit.type for unit in fallen)
    for name in markers:
        fleet = neutral.pieces[name]
        listed, fleet.ships = Counter(fleet.ships), list((Counter(fleet.ships) - lost).elements())
        lost -= listed
        if (wiped_out and not (fleet.ships and fallen)) or (listed and not fleet.ships):
            remove(play, neutral, name, to=enemy)
    destroy_fought(play, neutral, fallen, enemy)


def _ruins(standing: list[str], own: list[Combatant]) -> list[str]:
    """The defensive buildings destroyed. In easy combat each has fought as a `defense`, in the same order."""
    guards = [unit for unit in own if unit.type == "defense"]
    if guards:
        return [building for building, unit in zip(standing, guards, strict=False) if unit.status == "destroyed"]
    return [
        building for building in standing if any((it.type, it.status) == (slug(building), "destroyed") for it in own)
    ]
