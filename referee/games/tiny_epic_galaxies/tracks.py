"""Colonization tracks, colonizing, and the planets that replace colonies."""

from collections.abc import Callable

from referee.english import joined, plural
from referee.games.tiny_epic_galaxies.choices import choose_planet
from referee.games.tiny_epic_galaxies.scoring import announce_gain, is_decided
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.wording import planet_text


def orbited(state: State, player: Player, track: str = "") -> list[str]:
    """The planets that the player orbits, on one kind of track or on any."""
    planets = state.planets
    return [name for name in sorted(player.orbits) if track in ("", planets[name].track)]


def any_track(track: str) -> str:
    return f"any {track or 'colonization'} track"


def no_ship(player: Player, track: str = "") -> str:
    return f"{player.name} has no ship on {any_track(track)}."


def advance_one(play: Galaxies, actor: Actor, rule: str, spaces: int = 1, track: str = "") -> None:
    """Advances a ship of the player's choice, if there is one."""
    player = actor.player
    planet = choose_planet(
        play,
        player.name,
        f"Which ship advances {spaces}?",
        rule,
        lambda: orbited(play.state, player, track),
        lambda name: f"{player.name} has no ship on {any_track(track)} at {name}.",
        if_none=no_ship(player, track),
    )
    if planet:
        advance(play, actor, planet, spaces)


def advance(play: Galaxies, actor: Actor, planet: str, spaces: int) -> None:
    """Moves a ship along its track, or back. It stops at the start, and colonizes at the icon."""
    player = actor.player
    length, before = play.state.planets[planet].length, player.orbits[planet]
    player.orbits[planet] = space = max(0, min(length, before + spaces))
    play.report(player.name, f"{planet} {before} → {space} of {length}")
    if space == length:
        colonize(play, actor, planet)


def colonize(play: Galaxies, actor: Actor, planet: str) -> None:
    state, player = play.state, actor.player
    owners = send_home(state, planet)
    gap = state.row.index(planet)
    state.row.remove(planet)
    player.colonies.append(planet)
    play.report(player.name, f"colonizes {planet}")
    announce_gain(play, player, state.planets[planet].vp)
    taking = f"Slide it under {player.name}'s mat" if player.is_rogue else f"{player.name}: slide it under your galaxy"
    play.instruct(f"Send every ship at {planet} home ({joined(owners)}). {taking}.")
    if new := draw_planet(play, player, planet, lambda: len(state.row) < state.row_size and not is_decided(state)):
        lay_out(play, actor, new, gap)


def send_home(state: State, planet: str) -> list[str]:
    """Clears a planet of ships, and returns their owners."""
    owners = visitors(state, planet)
    for player in state.players:
        player.orbits.pop(planet, None)
        player.landed = [name for name in player.landed if name != planet]
    return owners


def visitors(state: State, planet: str) -> list[str]:
    return [player.name for player in state.players if planet in player.orbits or planet in player.landed]


def draw_planet(play: Galaxies, player: Player, old: str, wanted: Callable[[], bool]) -> str | None:
    """Asks for the deck's top card, for as long as one is `wanted`. None if the deck is empty."""
    state = play.state
    drawn = choose_planet(
        play,
        player.name,
        f"Draw a planet in place of {old}. Which is it? (`no`: the deck is empty)",
        "new-planet",
        lambda: state.deck if wanted() else [],
        lambda name: f"{name} is {state.whereabouts(name)}, so it can't come from the deck.",
        take_sole=False,
        optional=True,
        gives_way=False,
        form="PLANET",
        on_no="The deck is empty, so no planet is drawn.",
    )
    if drawn is None and wanted() and state.undrawn:
        left = plural(state.undrawn, "planet")
        play.warn(f"By the referee's count the deck still has {left}. If so, `undo` and name the one drawn.")
    elif drawn is None and wanted() and not state.deck:
        play.say("Every planet is on the table, so none is drawn.")
    elif drawn and drawn in state.discarded:
        if state.undrawn:
            play.warn(f"{drawn} was discarded earlier, so it can't have come from the deck. `undo` takes that back.")
        state.discarded.remove(drawn)
    return drawn


def lay_out(play: Galaxies, actor: Actor, planet: str, gap: int) -> None:
    """Only the retail game gives the row an order."""
    state = play.state
    state.row.insert(gap if state.is_retail else len(state.row), planet)
    play.say(planet_text(actor.vocabulary, state.planets[planet]))
