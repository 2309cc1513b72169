"""Giving a design a name, and keeping those names for later games."""

import re
from itertools import accumulate, repeat
from typing import TYPE_CHECKING

from referee.engine.definable import Definable, Written
from referee.errors import Invalid
from referee.games.sternenkinder.battles.named_designs import expand_names
from referee.games.sternenkinder.battles.unit_steps import unit_steps
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.fleets.designs import SPEEDS, Design, read_design
from referee.games.sternenkinder.model.state import State, Stern
from referee.language.cursor import Cursor
from referee.language.names import fold, spelt
from referee.language.signature import Parts
from referee.language.slots import Misfit, Offer, Slot, Words

if TYPE_CHECKING:
    from referee.storage.kept import Definitions


def _is_printed(name: str) -> bool:
    return bool(spelt(name, [word for unit in units().values() for word in (unit.id, unit.name)]))


def _can_be_designed(hull: str, state: State) -> bool:
    try:
        read_design(hull, state)
    except Invalid:
        return False
    return True


class _NewName(Slot[str, State]):
    def read(self, text: str, state: State) -> str:
        name = " ".join(text.lower().split())
        keywords = {"with", "and", "at", "for", "to", "from", "using", "speed", "against", "facing", "none"}
        is_piece = re.fullmatch(r"([rcf]|red|blue)\d+", name)
        if not re.fullmatch(r"[^\W\d_][\w'-]{0,23}( [^\W\d_][\w'-]{0,23}){0,2}", name) or keywords & {*name.split()}:
            raise Invalid(f'"{text}" can\'t name a blueprint. Take up to 3 words that the verbs have no use for.')
        if is_piece or _is_printed(name):
            raise Invalid(f"{name} already names a {'piece' if is_piece else 'printed unit'}. Take another name.")
        return next((known for known in state.blueprints if fold(known) == fold(name)), name)

    def options(self, at: Cursor[State]) -> list[Offer]:
        """Only the host may change a blueprint."""
        known = at.state.blueprints
        example = next(name for name in accumulate(repeat("x"), initial="hunter") if name not in known)
        return [*(() if at.private else known), Words("the name of a blueprint", example, most_words=3)]


NEW_NAME = _NewName()


class _Blueprints(Definable[tuple[str, Design], State]):
    """`NAME = DESIGN`. What starts with no unit is a card's effects, and so no fit."""

    field, key = "blueprints", "blueprint"
    placeholder = "BLUEPRINT"
    after_the_end = False

    def read(self, text: str, state: State) -> tuple[str, Design]:
        name, _, design = map(str.strip, text.partition("="))
        design = expand_names(design, state, items=True, speed=True)
        hull, *more = re.split(r" (?:with|speed)\b", design, flags=re.IGNORECASE)
        if not (name and (more or _is_printed(hull))):
            raise Misfit("")
        return NEW_NAME.read(name, state), read_design(design, state)

    def options(self, at: Cursor[State]) -> list[Offer]:
        hulls = {hull: 1 for hull in units() if _can_be_designed(hull, at.state)}
        design = unit_steps(hulls, easy=at.state.easy, speed=SPEEDS)
        return [Parts("NAME = DESIGN", name=NEW_NAME, design=design)]

    def settle(self, play: Stern, definition: tuple[str, Design]) -> None:
        name, design = definition
        if name in play.state.blueprints:
            play.act_for(None, f"change {name}, as others may build it too")
        replaced = " Units already in a battle or roster keep the old design." if name in play.state.blueprints else ""
        play.state.blueprints[name] = str(design)
        play.say(f"{name}: {design}.{replaced}")
        if design.blueprint.fitted and play.state.options.skirmish == "no":
            play.say(f"`buy {name}` charges for a plain {design.type}. If it costs more, add `for PRICE`.")

    def definitions(self, state: State) -> "Definitions":
        return {name: {self.key: design} for name, design in state.blueprints.items()}

    def enter(self, state: State, written: Written) -> None:
        with written.blaming(self.key):
            state.blueprints[NEW_NAME.read(written.thing, state)] = str(read_design(written.values[self.key], state))


BLUEPRINTS = _Blueprints()
verbs = BLUEPRINTS.verbs(
    "define hunter = cruiser with 2 torpedo and shield 1",
    "NAME = UNIT with ITEMS [speed N]: names a design, for use wherever a unit is named",
    when=lambda _: True,  # in a skirmish too
)
