"""The action of each face, the same for the die's owner, a follower and a bonus."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from referee.engine.verbs import Verb, Verbs, parse
from referee.games.tiny_epic_galaxies.arguments import PLACE, RESOURCE, ROW_PLANET, PlanetName
from referee.games.tiny_epic_galaxies.components import COLONY, MOVE, RESOURCES, TRACKS
from referee.games.tiny_epic_galaxies.moving import fly, movers
from referee.games.tiny_epic_galaxies.planet_actions import do_action, obstacle
from referee.games.tiny_epic_galaxies.resources import collect
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, SURFACE, Galaxies, Place, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.tracks import advance, advance_one, no_ship, orbited
from referee.games.tiny_epic_galaxies.upgrading import sufficient, upgrade

# These rule functions get the actor after the play. A Move returns where its ship has arrived.
ACTIONS = Verbs()
FACE_OF = {
    "orbit": MOVE,
    "land": MOVE,
    "home": MOVE,
    **{face: face for face in (*RESOURCES, *TRACKS)},
    "upgrade": COLONY,
    "colony": COLONY,
}
ORIGIN = PLACE.offering(lambda at: map(str, at.state.player(at.player).ships))
ORBITED = ROW_PLANET.offering(lambda at: sorted(at.state.player(at.player).orbits))
OWN_COLONY = PlanetName(lambda state: state.colonized).offering(lambda at: at.state.player(at.player).colonies)


class Action(Struct, frozen=True):
    """One of the verbs here, with its arguments read."""

    verb: Verb
    arguments: dict[str, Any]

    @property
    def face(self) -> str:
        return FACE_OF[self.verb.word]

    def do(self, play: Galaxies, actor: Actor) -> Place | None:
        arrived: Place | None = self.verb.run(play, actor, **self.arguments)
        return arrived


def read_action(word: str, arguments: str, state: State) -> Action:
    return Action(*parse([verb for verb in ACTIONS if verb.word == word], arguments, state))


@ACTIONS.add(
    "orbit PLANET [from PLACE]",
    "Move: a ship goes to the start of the track",
    example="orbit maia from jakks surface",
    planet=ROW_PLANET,
    place=ORIGIN,
)
def orbit(play: Galaxies, actor: Actor, planet: str, place: Place | None = None) -> Place | None:
    return fly(play, actor, Place(planet, ORBIT), place)


@ACTIONS.add(
    "land PLANET [from PLACE] [only]",
    "Move: lands and, unless `only`, does the action",
    example="land jakks",
    planet=ROW_PLANET,
    place=ORIGIN,
)
def land(play: Galaxies, actor: Actor, planet: str, place: Place | None = None, only: bool = False) -> Place | None:
    arrived = fly(play, actor, Place(planet, SURFACE), place)
    if arrived and not only:
        if reason := obstacle(actor, planet):
            play.say(f"{planet}'s action is not done. {reason}")
        else:
            do_action(play, actor, planet)
    return arrived


@ACTIONS.add("home [PLACE]", "Move: that ship returns", example="home jakks orbit", place=ORIGIN)
def home(play: Galaxies, actor: Actor, place: Place | None = None) -> Place | None:
    return fly(play, actor, HOME, place)


def _collect(resource: str, play: Galaxies, actor: Actor) -> None:
    collect(play, actor.player, resource)


def _influence(track: str, play: Galaxies, actor: Actor, planet: str | None = None) -> None:
    player = actor.player
    if planet is None:
        play.insist(orbited(play.state, player, track), "idle-die", no_ship(player, track))
        advance_one(play, actor, track, track=track)
        return
    play.insist(planet in player.orbits, track, f"{player.name} has no ship orbiting {planet}.")
    needed = play.state.planets[planet].track
    play.require(needed == track, track, f"{planet}'s track takes {needed}, not {track}.")
    advance(play, actor, planet, 1)


for _face in RESOURCES:
    ACTIONS.add(_face, f"collects 1 per ship at {_face} planets")(partial(_collect, _face))
for _face in TRACKS:
    ACTIONS.add(f"{_face} [PLANET]", "advances a ship on that kind of track", planet=ORBITED)(
        partial(_influence, _face)
    )


@ACTIONS.add("upgrade [RESOURCE]", "Colony: buys the next level", example="upgrade energy", resource=RESOURCE)
def upgrade_galaxy(play: Galaxies, actor: Actor, resource: str | None = None) -> None:
    upgrade(play, actor.player, resource)


@ACTIONS.add(
    "colony PLANET",
    "Colony: does an own colony's action",
    example="colony jakks",
    planet=OWN_COLONY,
)
def colony(play: Galaxies, actor: Actor, planet: str) -> None:
    text = f"{planet} is {play.state.whereabouts(planet)}, and {actor.name} can use only their own colonies."
    play.require(planet in actor.player.colonies, "colony", text)
    reason = obstacle(actor, planet)
    play.require(not reason, "planet-actions", f"{planet}'s action can't be done. {reason}")
    do_action(play, actor, planet)


ACTIONS.add("colony upgrade [RESOURCE]", "Colony: the same as `upgrade`", resource=RESOURCE)(upgrade_galaxy)


def legal_lines(actor: Actor, face: str) -> Iterator[str]:
    """What the actor could do with that face, leaving out `from` and `only`."""
    state, player = actor.state, actor.player
    if face == MOVE:
        for word, part in (("orbit", ORBIT), ("land", SURFACE)):
            yield from (f"{word} {planet}" for planet in state.row if movers(actor, Place(planet, part)))
        yield from (f"home {ship}" for ship in movers(actor, HOME))
    elif face == COLONY:
        yield from (f"upgrade {resource}" for resource in sufficient(player))
        yield from (f"colony {planet}" for planet in player.colonies if not obstacle(actor, planet))
    elif face in TRACKS:
        yield from (f"{face} {planet}" for planet in orbited(state, player, face))
    else:
        yield face
