"""Which players have discovered each other."""

from itertools import combinations

from referee.english import joined
from referee.games.sternenkinder.data.geometry import around
from referee.games.sternenkinder.model.state import Player, State, Stern


def council_meets(state: State) -> bool:
    return all(state.discovered(player) for player in state.players)


def discover(play: Stern) -> None:
    """Players with a piece or planet in the same or neighboring hexes meet."""
    state = play.state
    if any(len(circle) == len(state.players) for circle in state.circles):
        return
    present = {it.name: {*state.planets(it), *(piece.at for piece in it.pieces.values())} for it in state.players}
    seen = {name: labels.union(*map(around, labels)) for name, labels in present.items()}
    for one, other in combinations(state.players, 2):
        if not seen[one.name].isdisjoint(present[other.name]):
            introduce(play, one, other)


def introduce(play: Stern, one: Player, other: Player) -> None:
    """Each also gets to know everyone that the other knows."""
    state = play.state
    if one is other or other.name in state.discovered(one):
        return
    met = {one.name, other.name, *state.discovered(one), *state.discovered(other)}
    could_meet, circle = council_meets(state), [name for name in state.names if name in met]
    state.circles = [it for it in state.circles if met.isdisjoint(it)] + [circle]
    play.say(f"{joined(circle)} have discovered each other.")
    if council_meets(state) and not could_meet and state.options.mode != "war":
        play.say("The High Council can meet from now on.")
