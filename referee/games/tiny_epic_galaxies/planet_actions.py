"""Doing a planet's action, and knowing beforehand whether it can be done.

The modules named `*_steps` declare what each step does.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.state import clone
from referee.games.tiny_epic_galaxies.state import Actor, Galaxies
from referee.games.tiny_epic_galaxies.steps import Step, read_steps
from referee.games.tiny_epic_galaxies.wording import LIMITS, action_text

Deed = Callable[[Galaxies, Actor, Step], None]
Lack = Callable[[Actor, Step], str]
Forecast = Callable[[Actor, Step], None]


class Effect(Struct, frozen=True):
    do: Deed
    lacks: Lack
    forecast: Forecast


EFFECTS: dict[str, Effect] = {}


def effect(kind: str, lacks: Lack = lambda *_: "", forecast: Forecast = lambda *_: None) -> Callable[[Deed], Deed]:
    """Declares what a step does.

    `lacks` says why it can't be done, or nothing. `forecast` makes, on a copy of the state, the change to the
    resources that later steps can count on.
    """

    def declare(do: Deed) -> Deed:
        EFFECTS[kind] = Effect(do, lacks, forecast)
        return do

    return declare


def obstacle(actor: Actor, planet: str) -> str:
    """Why the planet's action can't be done. Empty if it can."""
    if planet in actor.chain:
        return f"{planet} has already acted in this chain of actions."
    trial = replace(actor, state=clone(actor.state), chain=(*actor.chain, planet), moved=None)
    for step in read_steps(actor.state.planets[planet].action):
        if lack := EFFECTS[step.kind].lacks(trial, step):
            return lack
        EFFECTS[step.kind].forecast(trial, step)
    return ""


def do_action(play: Galaxies, actor: Actor, name: str) -> None:
    """The steps in order. One that has lost its targets lapses, and a cost that can no longer be paid ends them."""
    planet = play.state.planets[name]
    actor = replace(actor, chain=(*actor.chain, name), moved=None)
    play.say(f"{name}: {action_text(planet).rstrip('.')}.")
    for step in read_steps(planet.action):
        lack = EFFECTS[step.kind].lacks(actor, step)
        if not lack or (play.forced and step.kind in ("pay", *LIMITS)):
            EFFECTS[step.kind].do(play, actor, step)
        elif step.kind == "pay":
            play.say(f"The rest of {name}'s action lapses. {lack}")
            return
        else:
            play.say(f"A step of {name}'s action lapses. {lack}")
