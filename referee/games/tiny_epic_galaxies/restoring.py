"""Checking a state that a person may have edited."""

from referee.engine.restoring import all_known, insist_saved, known
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.components import FACES, MOST_DICE, RESOURCES, UNKNOWN
from referee.games.tiny_epic_galaxies.missions import missions
from referee.games.tiny_epic_galaxies.options import DICE_BY_LEVEL, MAT, VP_BY_LEVEL
from referee.games.tiny_epic_galaxies.rogue_mat import ACTION
from referee.games.tiny_epic_galaxies.state import State
from referee.language.slots import Slot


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
        insist_saved(player.home >= 0, f"{key}.level", f"this level has only {player.fleet} ships")
        if player.mission is not None:
            player.mission = known(player.mission, missions(), "mission", f"{key}.mission")
        fits = seat == 1 and len(state.players) == 2 and state.is_retail
        insist_saved(fits or not player.is_rogue, f"{key}.is_rogue", "the Rogue has the second of two retail seats")
    state.discarded = all_known(state.discarded, planets, "planet", "discarded")
    state.ended_by = state.ended_by and known(state.ended_by, state.names, "player", "ended_by")
    cards = state.row + state.colonized
    for name in cards:
        insist_saved(cards.count(name) == 1, "row", f"{name} is more than once in the row and the colonies")
    insist_saved(len(state.players) > 1, "players", "a solo player needs the Rogue")
    _restore_rogue(state)
    _restore_turn(state)


def _restore_rogue(state: State) -> None:
    options = state.options
    options.rogue_mat = _read(MAT, options.rogue_mat, "options.rogue_mat")
    options.rogue_dice = _read(DICE_BY_LEVEL, options.rogue_dice, "options.rogue_dice")
    options.rogue_vp = _read(VP_BY_LEVEL, options.rogue_vp, "options.rogue_vp")
    for action in state.rogue_actions.values():
        _read(ACTION, action, "rogue_actions")
    insist_saved(state.is_solo or not state.skull, "skull", "only the Rogue has one")


def _read(slot: Slot[str, object], text: str | None, key: str) -> str | None:
    try:
        return None if text is None else slot.read(text, None)
    except Invalid as error:
        raise Invalid(f"state.{key}: {error}") from None


def _restore_turn(state: State) -> None:
    turn = state.turn
    turn.player = known(turn.player, state.names, "player", "turn.player")
    turn.late = turn.late and known(turn.late, state.names, "player", "turn.late")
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
