"""`define`: a planet that the referee lacks, or has wrong."""

import re
from collections.abc import Iterable

from referee.engine.defining import Blank, CardName, Form, Values
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.arguments import RESOURCE, TRACK
from referee.games.tiny_epic_galaxies.components import RESOURCES, TRACKS, Planet
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, SURFACE, Galaxies, State
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.games.tiny_epic_galaxies.wording import planet_text
from referee.language.cursor import Cursor
from referee.language.effects import list_of
from referee.language.names import fold
from referee.language.signature import Parts
from referee.language.slots import Misfit, Number, Offer, Slot

_RESOURCE = rf"\s({'|'.join(RESOURCES)})(?!\S)"
_RESOURCE_AND_TRACK = rf"{_RESOURCE}\s+({'|'.join(TRACKS)})(?!\S)"


class _NameBefore(CardName[State]):
    """As an option: a name that doesn't run on into the values that follow it without keys."""

    def __init__(self, form: Form[Planet, State], values: str) -> None:
        super().__init__(form)
        self.values = values

    def read(self, text: str, state: State) -> str:
        if re.search(self.values, text, re.IGNORECASE):
            raise Misfit("")
        return super().read(text, state)


class _Action(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        if not STEPS.of(text):
            raise Invalid("An action needs a step. `? define` lists them; `text` takes any words.")
        return text

    def options(self, at: Cursor[object]) -> list[Offer]:
        return [list_of(STEPS.values())]


class PlanetForm(Form[Planet, State]):
    kind = "planet"
    record = Planet
    joining = ("from", "only")
    blanks = (
        Blank("resource", "the resource that it gives", RESOURCE, choices=RESOURCES),
        Blank("track", "its track's icon", TRACK, choices=TRACKS),
        Blank("length", "the advances from the start to the colony", Number(1), "3"),
        Blank("vp", "its VP", Number(), "2"),
        Blank("action", "its action (`? define` lists the steps)", _Action(), "pay 1 energy, gain 2 culture"),
    )

    def read(self, text: str, state: State) -> tuple[str, Values]:
        """Also takes all the values in their order, without keys."""
        words = text.split()
        name_length = next((index for index, word in enumerate(words) if word.lower() in RESOURCES), 0)
        name, values = words[:name_length], words[name_length:]
        count = len(self.blanks)
        keyed = "=" in " ".join(name + values[:count] if name else words)
        figures = any(word.isdecimal() or word.lower() in (*RESOURCES, *TRACKS) for word in words)
        if keyed or not figures or fold(text) in map(fold, state.planets):
            return super().read(text, state)
        if not name or len(values) < count:
            raise Misfit("CARD is NAME alone, or NAME RESOURCE TRACK LENGTH VP ACTION.")
        typed = zip(self.blanks, " ".join(values).split(maxsplit=count - 1), strict=True)
        return self.spelt(state, " ".join(name)), {blank.key: blank.slot.read(value, None) for blank, value in typed}

    def options(self, at: Cursor[State]) -> list[Offer]:
        values = {blank.key: blank.offered for blank in self.blanks}
        in_order = Parts(f"NAME {' '.join(values).upper()}", name=_NameBefore(self, _RESOURCE), **values)
        return [self.with_keys(_NameBefore(self, _RESOURCE_AND_TRACK)), in_order]

    def names(self, state: State) -> Iterable[str]:
        return state.planets

    def present(self, state: State, name: str) -> Planet:
        return state.planets[name]

    def reserved(self, state: State) -> Iterable[str]:
        return HOME.part, SURFACE, ORBIT

    def text(self, state: State, name: str) -> str:
        return planet_text(STEPS, state.planets[name])

    def mend(self, play: Galaxies, card: Planet, old: Planet | None) -> None:
        for player in play.state.players:
            if player.orbits.get(card.name, 0) >= card.length:
                player.orbits[card.name] = card.length - 1
                play.warn(f"{player.name}'s ship was beyond that track, and is now on space {card.length - 1}.")


FORM = PlanetForm()
verbs = FORM.verbs(
    "define New Eden culture economy 3 2 pay 1 energy, gain 2 culture",
    "adds or corrects a planet: its name alone asks for the rest",
)
