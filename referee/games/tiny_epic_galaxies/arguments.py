"""How faces, planets and places are read."""

import re
from collections.abc import Callable, Iterable

from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.components import (
    COLONY,
    DIPLOMACY,
    ECONOMY,
    FACES,
    MOVE,
    RESOURCES,
    TRACKS,
    UNKNOWN,
    Planet,
    retail_planets,
)
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, SURFACE, Place, State
from referee.language.names import fitting, fold, resolve
from referee.language.slots import Face, ListOf, Name, Slot

ICONS = {"!": DIPLOMACY, "$": ECONOMY}
FACE = Face[object](FACES, aliases=ICONS)
DIE = Face[object]((*FACES, UNKNOWN), aliases=ICONS)
RESOURCE = Name[object]("resource", RESOURCES)
TRACK = Name[object]("track", TRACKS, aliases=ICONS)
DEFINE_HINT = "`define NAME` adds a planet that the referee lacks, field by field."


class Dice(ListOf[str, object]):
    """Faces parted by spaces or commas: `m m en`, `2 move, energy`, `move x2`."""

    _ITEM = re.compile(r"(?:\d+ ?[x×*]? +)?[^\s,]+(?: +[x×*] ?\d+)?", re.IGNORECASE)

    def read(self, text: str, state: object) -> list[str]:
        if re.fullmatch(r"[\d ,]+", text):
            raise Invalid(f"These dice show faces, not numbers: {', '.join(FACES)}. A prefix will do.")
        return super().read(",".join(self._ITEM.findall(text)), state)


def require_plain_face(follower: str, face: str) -> None:
    """A bare `follow` says too little where the face has several actions."""
    ways = {MOVE: "orbit PLANET`, `land PLANET` or `home", COLONY: "upgrade` or `colony PLANET"}
    if face in ways:
        raise Invalid(f"Say how {follower} follows the {face} die: `{follower}: follow {ways[face]}`.")


def planets_of(state: State | None) -> dict[str, Planet]:
    return state.planets if state else retail_planets()


class PlanetName(Slot[str, State]):
    """Any planet. A prefix is tried on the `likely` ones, then on those on the table, then on all."""

    most_words = Name.most_words

    def __init__(self, likely: Callable[[State], Iterable[str]] = lambda _: ()) -> None:
        self.likely = likely

    def read(self, text: str, state: State | None) -> str:
        return resolve(text, planets_of(state), "planet", prefer=self.completions(text, state), hint=DEFINE_HINT)

    def completions(self, start: str, state: State | None) -> list[str]:
        scopes = [self.likely(state), state.row + state.colonized] if state else []
        return next(filter(None, (fitting(start, scope) for scope in (*scopes, planets_of(state)))), [])


PLANET = PlanetName()
ROW_PLANET = PlanetName(lambda state: state.row).offering(lambda at: at.state.row)
NEW_PLANET = PlanetName(lambda state: state.deck)


class Planets(ListOf[str, State]):
    """Spaces will do for commas, unless the words name one planet."""

    def read(self, text: str, state: State) -> list[str]:
        spaced = "," not in text and not fitting(text, state.planets)
        return super().read(text.replace(" ", ",") if spaced else text, state)


class PlaceName(Slot[Place, State]):
    """`home`, or a planet and perhaps `surface` or `orbit`."""

    def read(self, text: str, state: State) -> Place:
        if fold(text) in (HOME.part, SURFACE, ORBIT):
            return Place(part=fold(text))
        planet, _, last = text.rpartition(" ")
        parts = [part for part in (SURFACE, ORBIT) if planet and part.startswith(fold(last))]
        if len(parts) == 1 and not fitting(text, state.planets):
            return Place(ROW_PLANET.read(planet, state), parts[0])
        return Place(ROW_PLANET.read(text, state))

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, (*state.row, SURFACE, ORBIT, HOME.part))


PLACE = PlaceName()
