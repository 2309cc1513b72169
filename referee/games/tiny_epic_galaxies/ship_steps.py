"""The steps that move ships along tracks, or change the row."""

from itertools import combinations, permutations

from msgspec import Struct

from referee.engine.state import PLAYER_NAME
from referee.games.tiny_epic_galaxies.arguments import RESOURCE, ROW_PLANET
from referee.games.tiny_epic_galaxies.choices import choose, choose_planet
from referee.games.tiny_epic_galaxies.components import RESOURCES
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.state import Galaxies, State
from referee.games.tiny_epic_galaxies.steps import Actor, Step, Steps
from referee.games.tiny_epic_galaxies.tracks import (
    advance,
    advance_one,
    any_track,
    colonize,
    draw_planet,
    lay_out,
    no_ship,
    orbited,
    visitors,
)
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf

steps = Steps()


class Enemy(Struct, frozen=True):
    """An opponent's orbiting ship. As typed, the player may be left out."""

    planet: str
    player: str = ""

    def __str__(self) -> str:
        return f"{self.player} {self.planet}".strip()

    def covers(self, other: "Enemy") -> bool:
        return self.planet == other.planet and self.player in ("", other.player)


ENEMY = Phrase("[PLAYER] PLANET", Enemy, player=PLAYER_NAME, planet=ROW_PLANET)


def _not_orbiting(actor: Actor, step: Step) -> str:
    return "" if orbited(actor.state, actor.player, step.track) else no_ship(actor.player, step.track)


@steps.add("advance N [TRACK]", "advance a ship of yours {n}{track}", _not_orbiting)
def advance_own(play: Galaxies, actor: Actor, step: Step) -> None:
    advance_one(play, actor, "planet-actions", step.n, step.track)


@steps.add("others-advance", "every opponent advances a ship 1")
def others_advance(play: Galaxies, actor: Actor, step: Step) -> None:
    for opponent in actor.opponents:
        advance_one(play, actor.for_player(opponent.name), "planet-actions")


def _enemies(actor: Actor, step: Step) -> list[Enemy]:
    return [
        Enemy(planet, opponent.name)
        for opponent in actor.opponents
        for planet in orbited(actor.state, opponent, step.track)
        if opponent.orbits[planet]
    ]


def _no_enemy(actor: Actor, step: Step) -> str:
    return "" if _enemies(actor, step) else f"No enemy ship is past the start of {any_track(step.track)}."


@steps.add("regress N [TRACK]", "move an enemy ship back {n}{track}", _no_enemy, see="regress")
def regress(play: Galaxies, actor: Actor, step: Step) -> None:
    ship = choose(
        play,
        actor.name,
        f"Which enemy ship goes back {step.n}?",
        "regress",
        ENEMY,
        lambda: _enemies(actor, step),
        lambda ship: f"{ship} is no enemy ship past the start of {any_track(step.track)}.",
        means=Enemy.covers,
    )
    if ship:
        advance(play, actor.for_player(ship.player), ship.planet, -step.n)


def _covers_all(typed: list[Enemy], ships: tuple[Enemy, ...]) -> bool:
    return len(typed) == len(ships) and any(all(map(Enemy.covers, typed, order)) for order in permutations(ships))


@steps.add("regress-two", "move two enemy ships back 1 each", _no_enemy, see="regress")
def regress_two(play: Galaxies, actor: Actor, step: Step) -> None:
    def pairs() -> list[tuple[Enemy, ...]]:
        enemies = _enemies(actor, step)
        return [tuple(enemies)] if len(enemies) == 1 else list(combinations(enemies, 2))

    def unnamed(at: Cursor[State]) -> list[str]:
        return [str(it) for it in _enemies(actor, step) if it not in at.items and len(at.items) < 2]

    ships = choose(
        play,
        actor.name,
        "Which two enemy ships go back 1?",
        "regress",
        ListOf(ENEMY.offering(unnamed), counts=False, enough=lambda at: not unnamed(at)),
        pairs,
        lambda _: f"Name two different ships of these: {', '.join(map(str, _enemies(actor, step)))}.",
        means=_covers_all,
        label=lambda ships: ", ".join(map(str, ships)),
        form="PLAYER PLANET, PLAYER PLANET",
    )
    for ship in ships or ():
        advance(play, actor.for_player(ship.player), ship.planet, -1)


def _shiftable(actor: Actor) -> list[str]:
    orbits = actor.player.orbits
    return [planet for planet in sorted(orbits) if orbits[planet] and len(orbits) > 1]


@steps.add(
    "shift",
    "move a ship of yours back 1, and advance another 1",
    lambda actor, _: "" if _shiftable(actor) else "It takes two orbiting ships, one past the start.",
)
def shift(play: Galaxies, actor: Actor, step: Step) -> None:
    player, otherwise = actor.player, f"Name a planet where {actor.name}'s ship is past the start."
    back = choose_planet(play, actor.name, "Which ship goes back 1?", "regress", lambda: _shiftable(actor), otherwise)
    if not back:
        return
    advance(play, actor, back, -1)
    forward = choose_planet(
        play,
        actor.name,
        "Which other ship advances 1?",
        "planet-actions",
        lambda: sorted(player.orbits.keys() - {back}),
        f"Name a planet other than {back} that {actor.name} orbits.",
    )
    if forward:
        advance(play, actor, forward, 1)


def _jump_goals(actor: Actor, origin: str) -> list[str]:
    orbits, planets = actor.player.orbits, actor.state.planets
    if origin not in orbits:
        return []
    return [it for it in actor.state.row if it not in orbits and planets[it].length >= orbits[origin]]


def _jumpers(actor: Actor) -> list[str]:
    return [planet for planet in sorted(actor.player.orbits) if _jump_goals(actor, planet)]


@steps.add(
    "jump",
    "move an orbiting ship of yours to the same space of another track",
    lambda actor, _: "" if _jumpers(actor) else f"{actor.name} has no orbiting ship with a track to go to.",
    see="jump",
)
def jump(play: Galaxies, actor: Actor, step: Step) -> None:
    player, otherwise = actor.player, f"Name a planet that {actor.name} orbits, on a space that another track has too."
    origin = choose_planet(play, actor.name, "Which ship changes tracks?", "jump", lambda: _jumpers(actor), otherwise)
    if not origin:
        return
    goal = choose_planet(
        play,
        actor.name,
        f"Where does the ship from {origin} go?",
        "jump",
        lambda: _jump_goals(actor, origin),
        f"Name a planet of the row whose track is long enough, and holds no ship of {actor.name}'s.",
    )
    if goal:
        player.orbits[goal] = space = player.orbits.pop(origin)
        play.report(actor.name, f"a ship jumps from {origin} to space {space} of {goal}")
        if space == play.state.planets[goal].length:
            colonize(play, actor, goal)


@steps.add("recall", "take an orbiting ship home, for as much energy or culture as its space's number", _not_orbiting)
def recall(play: Galaxies, actor: Actor, step: Step) -> None:
    player = actor.player
    planet = choose_planet(
        play,
        actor.name,
        "Which orbiting ship goes home?",
        "planet-actions",
        lambda: sorted(player.orbits),
        lambda name: f"{actor.name} has no ship orbiting {name}.",
    )
    if not planet:
        return
    space = player.orbits.pop(planet)
    play.report(actor.name, f"a ship flies home from space {space} of {planet}")
    if space:
        question, otherwise = f"Gain {space} of which resource?", "Name energy or culture."
        if resource := choose(play, actor.name, question, "planet-actions", RESOURCE, lambda: RESOURCES, otherwise):
            adjust(play, player, resource, space)


def _deserted(actor: Actor) -> list[str]:
    return [planet for planet in actor.state.row if not visitors(actor.state, planet)]


@steps.add(
    "replace",
    "replace a planet of the row that has no ships with a new one",
    lambda actor, _: "" if _deserted(actor) else "Every planet of the row has a ship on or around it.",
    see="new-planet",
)
def replace_planet(play: Galaxies, actor: Actor, step: Step) -> None:
    question, otherwise = "Which planet is replaced?", "Name a planet of the row with no ship on or around it."
    old = choose_planet(play, actor.name, question, "planet-actions", lambda: _deserted(actor), otherwise)
    if old and (new := draw_planet(play, actor.player, old, lambda: old in _deserted(actor))):
        gap = play.state.row.index(old)
        play.state.row.remove(old)
        play.state.discarded.append(old)
        play.instruct(f"Discard {old}, and put {new} in its place.")
        lay_out(play, actor, new, gap)
