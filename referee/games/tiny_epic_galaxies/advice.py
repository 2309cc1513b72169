"""What a player would be sorry to miss."""

from referee.games.tiny_epic_galaxies.components import COLONY
from referee.games.tiny_epic_galaxies.state import Lead, State
from referee.games.tiny_epic_galaxies.upgrading import sufficient


def advice(state: State) -> list[str]:
    if state.over or not state.started:
        return []
    roller, pool, planets = state.roller, state.turn.pool, state.planets
    notes = (
        [f"{roller.name} can afford to `upgrade` with a colony die."] if COLONY in pool and sufficient(roller) else []
    )
    for player in state.players:
        for name, space in sorted(player.orbits.items()):
            track = planets[name].track
            if space == planets[name].length - 1 and track in pool:
                if player is roller:
                    notes.append(f"One {track} die colonizes {name} for {player.name}.")
                elif player.culture >= state.turn.cost_of(Lead(roller.name, track)):
                    notes.append(f"{player.name} can colonize {name} by following {track}.")
    return notes
