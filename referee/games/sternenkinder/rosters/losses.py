"""Keeping the rosters true as units are lost."""

from collections import Counter

from referee.engine.sealing import Sealed, collected
from referee.games.sternenkinder.battles.state import Combatant, ongoing
from referee.games.sternenkinder.campaign.parties import engaged_markers, parties
from referee.games.sternenkinder.fleets.contents import aboard, rostered, strike, types, unseal
from referee.games.sternenkinder.fleets.steps import ROSTERED_FLEET
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.rosters.entering import drop_empty


def keep_rosters_true(play: Stern) -> None:
    """It runs just before a battle's result is booked, and after any other loss."""
    state, battle = play.state, play.state.battle
    if not state.engagement:
        for player in state.players:
            while excess := types(aboard(state, player, rostered(player))) - Counter(player.units):
                _strike_lost(play, player, min(excess))
    elif battle and not ongoing(state) and not state.engagement.booked:
        for side, party in parties(state, battle):
            _strike_fallen(play, party, side.units_of(party.name), engaged_markers(state, battle, party))


def _strike_fallen(play: Stern, player: Player, own: list[Combatant], markers: list[str]) -> None:
    state, here = play.state, [name for name in markers if player.pieces[name].roster]
    for unit in (unit for unit in own if unit.status == "destroyed" and not unit.extra):
        for fitted in (unit.fitted, None):
            if any(strike(state, player.pieces[name], unit.type, fitted) for name in here):
                break
    if len(here) > 1:  # which marker is empty would tell how the ships were shared out
        unseal(play, player.name)
    drop_empty(play, player, here)


def _has_aboard(state: State, player: Player, fleet: str, kind: str) -> bool:
    return kind in types(aboard(state, player, [fleet]))


def _first_with(play: Stern, player: Player, kind: str) -> str:
    """A player who has left the game can't be asked which fleet it was."""
    unseal(play, player.name)
    fleets = rostered(player)
    return next((name for name in fleets if _has_aboard(play.state, player, name, kind)), fleets[0])


def _strike_lost(play: Stern, player: Player, kind: str) -> None:
    """The owner is asked even if only one fleet holds such a unit, or the others would learn that."""
    state, fleets = play.state, rostered(player)

    def holds(name: str) -> None:
        unseal(play, player.name)
        there = name in fleets and _has_aboard(state, player, name, kind)
        play.insist(there, "rosters", "That fleet's roster has no such unit.")

    name = fleets[0]
    if len(fleets) > 1:
        text = f"Which fleet lost the {kind}?"
        question = Sealed(player.name, text, "rosters", ROSTERED_FLEET, form="A fleet", options=fleets, check=holds)
        name = collected(play, [question]).get(player.name) or _first_with(play, player, kind)
    strike(state, player.pieces[name], kind)
    drop_empty(play, player, [name])
