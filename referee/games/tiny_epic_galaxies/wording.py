"""Planets in English, for `show` and the rule entries, from the data that the referee plays by."""

from referee.components import read_data
from referee.games.tiny_epic_galaxies.components import (
    CULTURE,
    DIPLOMACY,
    ECONOMY,
    ENERGY,
    GAME_ID,
    Planet,
    retail_planets,
)
from referee.games.tiny_epic_galaxies.steps import VOCABULARY, Step, read_steps
from referee.language.names import slug
from referee.lookup.entries import RuleEntry

LIMITS = ("own-turn", "once")
RETAIL_NOTE = "This is the retail game's card, from fan transcriptions; `define` corrects it."
ON_A_TRACK = {DIPLOMACY: " on a diplomacy track", ECONOMY: " on an economy track"}
# The entries that say more about a step.
RELATED = {
    "own-turn": "planet-limits",
    "once": "planet-limits",
    "upgrade-mixed": "upgrading",
    "upgrade-cheap": "mared-ties",
    "regress": "regress",
    "regress-two": "regress",
    "jump": "jump",
    "replace": "new-planet",
    "copy": "copying",
    "borrow": "copying",
    "toll": "toll-and-tax",
    "tax": "toll-and-tax",
    "move-two": "bonus",
    "repeat": "bonus",
    "any-action": "bonus",
}


def other_resource(resource: str) -> str:
    return CULTURE if resource == ENERGY else ENERGY


def step_text(step: Step) -> str:
    track = ON_A_TRACK.get(step.track, "")
    _, english = VOCABULARY[step.kind]
    return english.format(n=step.n, res=step.res, other=other_resource(step.res), track=track, words=step.words)


def action_text(planet: Planet) -> str:
    steps = read_steps(planet.action)
    deeds = ", ".join(step_text(step) for step in steps if step.kind not in LIMITS) or "nothing"
    limits = ", ".join(step_text(step) for step in steps if step.kind in LIMITS)
    return f"{deeds} ({limits})" if limits else deeds


def is_retail(planet: Planet) -> bool:
    return retail_planets().get(planet.name) is planet


def planet_text(planet: Planet) -> str:
    figures = f"{planet.resource} planet, {planet.track} track of {planet.length}, {planet.vp} VP"
    source = "retail" if is_retail(planet) else "as defined"
    return f"{planet.name} ({source}): {figures}. Action: {action_text(planet).rstrip('.')}."


def planet_entries() -> list[RuleEntry]:
    notes = read_data(GAME_ID, "planet-notes", dict[str, str])
    return [
        RuleEntry(
            id=f"planet-{slug(planet.name)}",
            title=planet.name,
            text=" ".join(filter(None, (planet_text(planet), notes.get(planet.name), RETAIL_NOTE, planet.doubt))),
            section="Planet cards",
            kind="component",
            asks=(action_text(planet),),
            see=tuple(dict.fromkeys(RELATED.get(step.kind, "planet-actions") for step in read_steps(planet.action))),
        )
        for planet in retail_planets().values()
    ]
