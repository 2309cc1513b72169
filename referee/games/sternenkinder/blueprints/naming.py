"""Giving a design a name, and keeping those names for later games."""

import re
from typing import TYPE_CHECKING

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.battles.named_designs import expand_names
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.fleets.designs import Design, read_design
from referee.games.sternenkinder.model.state import State, Stern
from referee.language.names import fold
from referee.language.slots import Misfit, Slot

if TYPE_CHECKING:
    from referee.storage.kept import Kept

verbs = Verbs()
KEPT_KEY = "blueprint"


def _is_printed(name: str) -> bool:
    return any(fold(name) in (fold(unit.id), fold(unit.name)) for unit in units().values())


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


NEW_NAME = _NewName()


class _Definition(Slot[tuple[str, Design], State]):
    """`NAME = DESIGN`. What starts with no unit is a card's effects, and so no fit."""

    def read(self, text: str, state: State) -> tuple[str, Design]:
        name, _, design = map(str.strip, text.partition("="))
        design = expand_names(design, state, items=True, speed=True)
        hull, *more = re.split(r" (?:with|speed)\b", design, flags=re.IGNORECASE)
        if not (name and (more or _is_printed(hull))):
            raise Misfit("")
        return NEW_NAME.read(name, state), read_design(design, state)


@verbs.add(
    "define BLUEPRINT",
    "NAME = UNIT with ITEMS [speed N]: names a design, for use wherever a unit is named",
    "aside",
    example="define hunter = cruiser with 2 torpedo and shield 1",
    when=lambda _: True,  # in a skirmish too
    blueprint=_Definition(),
)
def define(play: Stern, blueprint: tuple[str, Design]) -> None:
    name, design = blueprint
    if name in play.state.blueprints:
        play.act_for(None, f"change {name}, as others may build it too")
    replaced = " Units already in a battle or roster keep the old design." if name in play.state.blueprints else ""
    play.state.blueprints[name] = str(design)
    play.say(f"{name}: {design}.{replaced}")
    if design.blueprint.fitted and play.state.options.skirmish == "no":
        play.say(f"`buy {name}` charges for a plain {design.type}. If it costs more, add `for PRICE`.")


def adopt(state: State, kept: "Kept") -> None:
    """Takes the designs out of the kept things, which leaves the cards."""
    for name, values in kept.things.items():
        for key in [key for key in values if key.lower() == KEPT_KEY]:
            with kept.blaming(name, key):
                state.blueprints[NEW_NAME.read(name, state)] = str(read_design(values.pop(key), state))
