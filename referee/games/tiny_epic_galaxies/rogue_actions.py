"""What the Rogue Galaxy does with each face, and the words of its Colony actions."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from referee.components import read_data
from referee.games.tiny_epic_galaxies.arguments import RESOURCE
from referee.games.tiny_epic_galaxies.choices import choose, choose_planet
from referee.games.tiny_epic_galaxies.components import COLONY, CULTURE, ENERGY, GAME_ID, MOVE, TRACKS
from referee.games.tiny_epic_galaxies.moving import fly
from referee.games.tiny_epic_galaxies.resources import adjust, collect
from referee.games.tiny_epic_galaxies.scoring import is_decided
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, Galaxies, Place, Player, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.tracks import advance
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.language.effects import Effect, Vocabulary
from referee.language.slots import Number

Do = Callable[..., None]
Finds = Callable[..., object]


class Mat(Struct, frozen=True, forbid_unknown_fields=True):
    difficulty: str
    actions: list[str]


class Deed(Struct, frozen=True):
    """`do` gets the play, and `finds` the state; then both get the word's arguments by name."""

    do: Do
    finds: Finds


WORDS = Vocabulary[Deed]("step", {"n": Number(1, 7), "res": RESOURCE})


@cache
def mats() -> dict[str, Mat]:
    return read_data(GAME_ID, "rogues", dict[str, Mat])


def _word(usage: str, english: str, finds: Finds = lambda *_, **__: True) -> Callable[[Do], Do]:
    def declare(do: Do) -> Do:
        WORDS.declare(usage, english, Deed(do, finds))
        return do

    return declare


def _actor(state: State, player: Player) -> Actor:
    return Actor(STEPS, state, player.name)


def _holds(state: State, n: int, res: str) -> int:
    return state.soloist.held(res)


def _past_the_start(state: State, n: int = 0) -> list[str]:
    return [planet for planet, space in sorted(state.soloist.orbits.items()) if space]


def _orbited(state: State, track: str = "") -> list[str]:
    """From left to right."""
    return [it for it in state.row if it in state.rogue.orbits and track in ("", state.planets[it].track)]


@_word("lose N RES", "you lose {n} {res}", _holds)
def _lose(play: Galaxies, n: int, res: str) -> None:
    adjust(play, play.state.soloist, res, -n)


@_word("gain N RES", "it gains {n} {res}")
def _gain(play: Galaxies, n: int, res: str) -> None:
    adjust(play, play.state.rogue, res, n)


@_word("steal N RES", "it steals {n} {res}", _holds)
def _steal(play: Galaxies, n: int, res: str) -> None:
    if loot := min(n, play.state.soloist.held(res)):
        _lose(play, loot, res)
        _gain(play, loot, res)


@_word("steal-any N", "it steals {n} of any resources", lambda state, n: state.soloist.energy + state.soloist.culture)
def _steal_any(play: Galaxies, n: int) -> None:
    player = play.state.soloist
    loot = min(n, player.energy + player.culture)
    energy = choose(
        play,
        player.name,
        f"{play.state.rogue.name} steals {loot}. How much of it is energy?",
        "rogue-choices",
        Number(),
        lambda: range(max(0, loot - player.culture), min(player.energy, loot) + 1),
        lambda _: f"{player.name} gives {loot} in all, and has {player.energy} energy and {player.culture} culture.",
    )
    if energy is not None:
        _steal(play, energy, ENERGY)
        _steal(play, loot - energy, CULTURE)


@_word("regress N", "your furthest ship goes back {n}", _past_the_start)
def _regress(play: Galaxies, n: int) -> None:
    state, player = play.state, play.state.soloist

    def furthest() -> list[str]:
        return [it for it in _past_the_start(state) if player.orbits[it] == max(player.orbits.values())]

    text, otherwise = f"Which of your furthest ships goes back {n}?", "Name a planet where your ship is furthest along."
    if planet := choose_planet(play, player.name, text, "rogue-choices", furthest, otherwise):
        advance(play, _actor(state, player), planet, -n)


@_word("regress-all N", "all your ships go back {n}", _past_the_start)
def _regress_all(play: Galaxies, n: int) -> None:
    for planet in _past_the_start(play.state):
        advance(play, _actor(play.state, play.state.soloist), planet, -n)


@_word("advance N", "all its ships advance {n}", lambda state, n: state.rogue.orbits)
def _advance_all(play: Galaxies, n: int, track: str = "") -> None:
    state = play.state
    for planet in _orbited(state, track):
        if planet in state.rogue.orbits and not is_decided(state):  # a correction may have moved it meanwhile
            advance(play, _actor(state, state.rogue), planet, n)


@_word("fewer-dice N", "you roll {n} fewer on your next turn")
def _fewer_dice(play: Galaxies, n: int) -> None:
    play.state.dice_lost += n


def colony_action(state: State, level: int) -> str:
    """Empty if neither the table nor our source has given it."""
    printed = mats()[state.options.rogue_mat].actions if state.options.rogue_mat else []
    return state.rogue_actions.get(level) or (printed[level - 1] if level <= len(printed) else "")


def action_text(action: str) -> str:
    return ", ".join(step.english() for step in WORDS.read_list(action))


def _has_a_target(state: State, step: Effect[Deed]) -> bool:
    return bool(step.does.finds(state, **step.arguments))


def _free_planets(state: State) -> list[str]:
    return [planet for planet in state.row if planet not in state.rogue.orbits]


def why_unusable(state: State, face: str) -> str:
    """Empty if the Rogue can use a die with that face."""
    rogue = state.rogue
    if face == MOVE and not (rogue.home and _free_planets(state)):
        return "it orbits every planet" if rogue.home else "it has no ship at home"
    if face in TRACKS and not _orbited(state, face):
        return f"it has no ship on any {face} track"
    if face == CULTURE and state.turn.extra:
        return "its extra dice bring no culture"
    action = colony_action(state, rogue.level) if face == COLONY else ""
    if action and not any(_has_a_target(state, step) for step in WORDS.read_list(action)):
        return f"its action ({action_text(action)}) has no target"
    return ""


def use_die(play: Galaxies, face: str) -> None:
    state = play.state
    if face == MOVE:
        fly(play, _actor(state, state.rogue), Place(_free_planets(state)[0], ORBIT), HOME)
    elif face in TRACKS:
        _advance_all(play, 1, face)
    elif face == COLONY:
        _do_colony_action(play)
    else:
        collect(play, state.rogue, face)


def _do_colony_action(play: Galaxies) -> None:
    state, rogue = play.state, play.state.rogue
    action = colony_action(state, rogue.level)
    if not action:
        play.instruct(f"We lack level {rogue.level}'s action. Carry it out, and enter what it changes with `set`.")
        return
    doubt = "" if rogue.level in state.rogue_actions else " (unconfirmed: rule rogue-actions)"
    play.say(f"Level {rogue.level}'s action: {action_text(action)}{doubt}.")
    for step in WORDS.read_list(action):
        if _has_a_target(state, step):
            step.does.do(play, **step.arguments)
        else:
            play.say(f"This has no target, and lapses: {step.english()}.")
