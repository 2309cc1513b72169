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
from referee.games.tiny_epic_galaxies.steps import Step, Steps
from referee.language.names import slug
from referee.lookup.entries import RuleEntry

RETAIL_NOTE = "This is the retail game's card, from fan transcriptions; `define` corrects it."
ON_A_TRACK = {DIPLOMACY: " on a diplomacy track", ECONOMY: " on an economy track"}


def other_resource(resource: str) -> str:
    return CULTURE if resource == ENERGY else ENERGY


def step_text(step: Step) -> str:
    return step.effect.english(other=other_resource(step.res), track=ON_A_TRACK.get(step.track, ""))


def action_text(vocabulary: Steps, planet: Planet) -> str:
    steps = vocabulary.of(planet.action)
    deeds = ", ".join(step_text(step) for step in steps if not step.does.is_limit) or "nothing"
    limits = ", ".join(step_text(step) for step in steps if step.does.is_limit)
    return f"{deeds} ({limits})" if limits else deeds


def is_retail(planet: Planet) -> bool:
    return retail_planets().get(planet.name) is planet


def planet_text(vocabulary: Steps, planet: Planet) -> str:
    figures = f"{planet.resource} planet, {planet.track} track of {planet.length}, {planet.vp} VP"
    source = "retail" if is_retail(planet) else "as defined"
    return f"{planet.name} ({source}): {figures}. Action: {action_text(vocabulary, planet).rstrip('.')}."


def planet_entries(vocabulary: Steps) -> list[RuleEntry]:
    notes = read_data(GAME_ID, "planet-notes", dict[str, str])
    return [
        RuleEntry(
            id=f"planet-{slug(planet.name)}",
            title=planet.name,
            text=" ".join(
                filter(None, (planet_text(vocabulary, planet), notes.get(planet.name), RETAIL_NOTE, planet.doubt))
            ),
            section="Planet cards",
            kind="component",
            noun="planet",
            asks=(action_text(vocabulary, planet),),
            see=tuple(dict.fromkeys(step.effect.word.see for step in vocabulary.of(planet.action))),
        )
        for planet in retail_planets().values()
    ]
