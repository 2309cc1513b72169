"""What a fleet needs to fly on: room for its troops, and control or a cloak where others bar the way."""

from referee.english import joined
from referee.games.sternenkinder.fleets.contents import has_rosters, unseal
from referee.games.sternenkinder.fleets.holds import fittings, room, ships_in, troops_in
from referee.games.sternenkinder.galaxy.control import margin
from referee.games.sternenkinder.galaxy.pieces import hidden_ways
from referee.games.sternenkinder.galaxy.strength import foes_at, hull_range
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL


def require_transport(play: Stern, player: Player, piece: str) -> None:
    state, fleet = play.state, player.pieces[piece]
    play.require(not fleet.army, "armies", f"{piece} is an army, and moves only aboard a fleet with transporters.")
    if fleet.roster:
        unseal(play, player.name)
        fits = len(troops_in(state, player, [piece])) <= room(ships_in(state, player, [piece]))
        play.require(fits, "armies", f"By its roster, {piece} has more ground units than transport room.")


def require_passage(play: Stern, player: Player, piece: str, label: str) -> None:
    """For a fleet that means to fly through the hex."""
    state = play.state
    blockader = state.at(label).blockade if state.at(label).blockade != player.name else None
    foes = [] if player.name == NEUTRAL else foes_at(state, player, label)
    if not (blockader or foes) or _is_cloaked(play, player, piece, label):
        return
    play.require(not blockader, "blockades", f"{blockader} blockades {label}: a fleet stops there.")
    if not blockader:
        _require_control(play, player, piece, label, joined(foe.name for foe in foes))


def _is_cloaked(play: Stern, player: Player, piece: str, label: str) -> bool:
    """Without a roster, a fleet that could be is taken at its owner's word."""
    state = play.state
    if player.name == NEUTRAL:
        return False
    if label in hidden_ways(state, player):
        cloaked = True
    elif player.pieces[piece].roster:
        unseal(play, player.name)
        cloaked = all("cloaking" in ship.keywords for ship in ships_in(state, player, [piece]))
    else:
        if player.fitted:
            unseal(play, player.name)
        known = filter(None, (fittings(state, unit, player) for unit in player.units))
        able = [any("cloaking" in ship.keywords for ship in ships) for ships in known]
        cloaked = any(able)
        if cloaked and not all(able):
            play.warn(f"{piece} gets through {label} only if all its ships are cloaked. If they aren't, `undo`.")
            return True
    if cloaked:
        play.say(f"{piece} passes {label} cloaked.")
    return cloaked


def _require_control(play: Stern, player: Player, piece: str, label: str, foes: str) -> None:
    state, fleet = play.state, player.pieces[piece]
    if has_rosters(state) or any(it.fitted for it in state.players):
        unseal(play)
    start, fleet.at = fleet.at, label
    ranges = {side.name: hull_range(state, side, label) for side in (*state.players, state.neutral)}
    fleet.at = start
    least, most = ranges.pop(player.name)
    at_best = margin(state, player, label, {name: low for name, (low, _) in ranges.items()} | {player.name: most})
    at_worst = margin(state, player, label, {name: high for name, (_, high) in ranges.items()} | {player.name: least})
    text = f"{piece} meets {foes} in {label} without controlling it, and must stop there."
    play.require(at_best.total > 0, "must-stop", text)
    if at_worst.total <= 0 < at_best.total:
        play.warn(f"{piece} meets {foes} in {label}. Name your hull points: without control it must stop, so `undo`.")
