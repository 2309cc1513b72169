"""Planets in English, for `show` and the rule entries, from the data that the referee plays by."""

from referee.games.tiny_epic_galaxies.components import CULTURE, ENERGY, Planet, retail_planets
from referee.games.tiny_epic_galaxies.steps import VOCABULARY, Step, read_steps
from referee.language.names import slug
from referee.lookup.entries import Entry

LIMITS = ("own-turn", "once")
RETAIL_NOTE = "This is the retail game's card, from fan transcriptions; `define` corrects it."
# The entries that say more about a step.
RELATED = dict.fromkeys(("move-two", "repeat", "any-action"), "bonus")
RELATED |= dict.fromkeys(("copy", "borrow"), "copying") | dict.fromkeys(("toll", "tax"), "toll-and-tax")
RELATED |= dict.fromkeys(("regress", "regress-two"), "regress") | dict.fromkeys(LIMITS, "planet-limits")
RELATED |= {"upgrade-cheap": "mared-ties", "upgrade-mixed": "upgrading", "jump": "jump", "replace": "new-planet"}


def other_resource(resource: str) -> str:
    return CULTURE if resource == ENERGY else ENERGY


def step_text(step: Step) -> str:
    track = f" on {'an' if step.track[0] == 'e' else 'a'} {step.track} track" if step.track else ""
    english = VOCABULARY[step.kind][1]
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


def planet_entries() -> list[Entry]:
    return [
        Entry(
            id=f"planet-{slug(planet.name)}",
            title=planet.name,
            text=" ".join(filter(None, (planet_text(planet), RETAIL_NOTE, planet.doubt))),
            section="Planet cards",
            kind="component",
            asks=(action_text(planet),),
            see=tuple(dict.fromkeys(RELATED.get(step.kind, "planet-actions") for step in read_steps(planet.action))),
        )
        for planet in retail_planets().values()
    ]
