"""What a player would be sorry to miss."""

from referee.games.tiny_epic_galaxies.components import COLONY
from referee.games.tiny_epic_galaxies.state import State
from referee.games.tiny_epic_galaxies.upgrading import sufficient


def advice(state: State) -> list[str]:
    if state.over or not state.started or state.roller.is_rogue:
        return []
    roller, turn = state.roller, state.turn
    notes = []
    if COLONY in turn.pool and sufficient(roller):
        notes.append(f"{roller.name} can afford to `upgrade` with a colony die.")
    for player in [roller] if state.is_solo else state.playing:
        for name, space in sorted(player.orbits.items()):
            planet = state.planets[name]
            if space < planet.length - 1 or planet.track not in turn.pool:
                continue
            if player is roller:
                notes.append(f"One {planet.track} die colonizes {name} for {player.name}.")
            elif player.culture >= turn.follow_cost:
                notes.append(f"{player.name} can colonize {name} by following {planet.track}.")
    return notes
