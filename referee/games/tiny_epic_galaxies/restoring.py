"""Checking a state that a person may have edited."""

from referee.engine.restoring import all_known, insist_saved, known
from referee.games.tiny_epic_galaxies.components import FACES, MOST_DICE, RESOURCES, UNKNOWN
from referee.games.tiny_epic_galaxies.state import State


def restore(state: State) -> None:
    planets = state.planets
    state.row = all_known(state.row, planets, "planet", "row")
    for seat, player in enumerate(state.players):
        key = f"players[{seat}]"
        player.colonies = all_known(player.colonies, planets, "planet", f"{key}.colonies")
        player.landed = all_known(player.landed, state.row, "planet of the row", f"{key}.landed")
        orbited = all_known(player.orbits, state.row, "planet of the row", f"{key}.orbits")
        player.orbits = dict(zip(orbited, player.orbits.values(), strict=True))
        insist_saved(
            len(set(player.landed)) == len(player.landed), f"{key}.landed", "a surface takes one ship of a player"
        )
        for name, space in player.orbits.items():
            insist_saved(space < planets[name].length, f"{key}.orbits", f"{name}'s track ends before space {space}")
        insist_saved(player.home >= 0, f"{key}.level", f"this level has only {player.chart.ships} ships")
    cards = state.row + state.colonized
    for name in cards:
        insist_saved(cards.count(name) == 1, "row", f"{name} is more than once in the row and the colonies")
    _restore_turn(state)


def _restore_turn(state: State) -> None:
    turn = state.turn
    turn.player = known(turn.player, state.names, "player", "turn.player")
    turn.pool = all_known(turn.pool, (*FACES, UNKNOWN), "face", "turn.pool")
    insist_saved(len(turn.pool) <= MOST_DICE, "turn.pool", f"the game has {MOST_DICE} dice")
    turn.untold = min(turn.untold, turn.pool.count(UNKNOWN))
    turn.activated = all_known(turn.activated, FACES, "face", "turn.activated")
    for lead in turn.leads:
        lead.player = known(lead.player, state.names, "player", "turn.leads")
        lead.face = known(lead.face, FACES, "face", "turn.leads")
        lead.followed = all_known(lead.followed, state.names, "player", "turn.leads")
    for use in turn.used:
        use.player = known(use.player, state.names, "player", "turn.used")
        use.planet = known(use.planet, state.planets, "planet", "turn.used")
    for toll in turn.tolls:
        toll.player = known(toll.player, state.names, "player", "turn.tolls")
        toll.resource = known(toll.resource, RESOURCES, "resource", "turn.tolls")
