"""`define`: a planet that the referee lacks, or has wrong."""

import re

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.arguments import TRACK
from referee.games.tiny_epic_galaxies.components import RESOURCES, Planet
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, SURFACE, Galaxies, State
from referee.games.tiny_epic_galaxies.steps import read_steps
from referee.games.tiny_epic_galaxies.wording import planet_text
from referee.language.names import fold, near_misses
from referee.language.slots import Misfit, Name, Number, Slot
from referee.views import joined

verbs = Verbs()
LONGEST_NAME = 40


def unusable_name(name: str) -> str:
    """Why a line could not name such a planet. Empty if it could."""
    if mark := re.search(r'[,;:=|#"]', name):
        return f'"{mark[0]}" has its own meaning in a line'
    if {"from", "only"} & set(name.lower().split()) or fold(name) in ("", "none", HOME.part, SURFACE, ORBIT):
        return "a move would read it as one of its own words"
    if len(name) > LONGEST_NAME or len(name.split()) > Name.most_words:
        return f"a name has at most {LONGEST_NAME} characters and {Name.most_words} words"
    return ""


class _Card(Slot[Planet]):
    def read(self, text: str, state: State) -> Planet:
        words = text.split()
        split = next((index for index, word in enumerate(words) if word.lower() in RESOURCES), 0)
        if not split or len(words) < split + 5:
            raise Misfit("CARD is NAME RESOURCE TRACK LENGTH VP ACTION.")
        name, (resource, track, length, vp), action = (
            " ".join(words[:split]),
            words[split : split + 4],
            words[split + 4 :],
        )
        if problem := unusable_name(name):
            raise Invalid(f'A planet can\'t be called "{name}": {problem}.')
        name = next((known for known in state.planets if fold(known) == fold(name)), name)
        figures = TRACK.read(track, state), Number(1).read(length, state), Number().read(vp, state)
        planet = Planet(name, resource.lower(), *figures, " ".join(action))
        read_steps(planet.action)
        return planet


@verbs.add(
    "define CARD",
    "adds a planet: NAME RESOURCE TRACK LENGTH VP ACTION",
    "aside",
    example="define New Eden culture economy 3 2 pay 1 energy, gain 2 culture",
    after_the_end=True,
    card=_Card(),
)
def define(play: Galaxies, card: Planet) -> None:
    state, known = play.state, play.state.planets
    state.defined = [*(planet for planet in state.defined if planet.name != card.name), card]
    play.say(planet_text(card))
    if card.name in known:
        play.say(f"This replaces the {card.name} that the referee knew, for this game.")
    elif near := near_misses(card.name, known):
        play.warn(f"This is a new planet, beside {joined(near)}.")
    for player in state.players:
        if player.orbits.get(card.name, 0) >= card.length:
            player.orbits[card.name] = card.length - 1
            play.warn(f"{player.name}'s ship was beyond that track, and is now on space {card.length - 1}.")
