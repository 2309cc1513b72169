"""Doing a planet's action, and knowing beforehand whether it can be done."""

from msgspec.structs import replace

from referee.engine.state import clone
from referee.games.tiny_epic_galaxies.state import Galaxies
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.wording import action_text


def obstacle(actor: Actor, planet: str) -> str:
    """Why the planet's action can't be done. Empty if it can."""
    if planet in actor.chain:
        return f"{planet} has already acted in this chain of actions."
    trial = replace(actor, state=clone(actor.state), chain=(*actor.chain, planet), moved=None)
    for step in actor.vocabulary.of(actor.state.planets[planet].action):
        if lack := step.does.lacks(trial, step):
            return lack
        step.does.forecast(trial, step)
    return ""


def do_action(play: Galaxies, actor: Actor, name: str) -> None:
    """The steps in order. One that has lost its targets lapses, and a cost that can no longer be paid ends them."""
    planet = play.state.planets[name]
    actor = replace(actor, chain=(*actor.chain, name), moved=None)
    play.say(f"{name}: {action_text(actor.vocabulary, planet).rstrip('.')}.")
    for step in actor.vocabulary.of(planet.action):
        lack = step.does.lacks(actor, step)
        if not lack or (play.forced and (step.does.is_cost or step.does.is_limit)):
            step.does.do(play, actor, step)
        elif step.does.is_cost:
            play.say(f"The rest of {name}'s action lapses. {lack}")
            return
        else:
            play.say(f"A step of {name}'s action lapses. {lack}")
