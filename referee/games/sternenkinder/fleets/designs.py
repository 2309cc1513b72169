"""A design is a blueprint with its speed on the galaxy map. Named blueprints and rosters hold them as text."""

import re
from typing import Any

from msgspec import Struct

from referee.engine.restoring import insist_saved
from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import Arena, Blueprint, BlueprintName, suits
from referee.games.sternenkinder.battles.named_designs import SPEED, spelt_out
from referee.games.sternenkinder.data.units import find_unit, units
from referee.games.sternenkinder.model.state import State, Stern
from referee.language.names import fold
from referee.language.slots import ListOf, Misfit, Number, Slot

MOST_SPEED = 20
ARENAS: tuple[Arena, ...] = ("space", "ground", "easy")


class Design(Struct, frozen=True):
    """`speed` is the table's word for a drive in the book that we lack."""

    blueprint: Blueprint
    speed: int | None = None

    def __str__(self) -> str:
        return str(self.blueprint) + f" speed {self.speed}" * (self.speed is not None)

    @property
    def type(self) -> str:
        return self.blueprint.unit.id

    @property
    def is_ship(self) -> bool:
        return self.blueprint.arena != "ground"


def read_design(text: str, state: State) -> Design:
    """`UNIT [with ITEMS] [speed N]`."""
    found = re.fullmatch(rf"(.*?){SPEED}", " ".join(text.lower().split()))
    assert found
    unit = find_unit(re.split(r" with\b", found[1])[0], units().values())
    arenas = [arena for arena in ARENAS if suits(unit, arena)]
    if not arenas:
        raise Invalid(f"{unit.name} is no ship or ground unit.")
    arena: Arena = "ground" if unit.kind == "ground" else "easy" if state.easy and "easy" in arenas else arenas[0]
    fitted = re.sub(r"^.*?(?= with\b|$)", unit.id, found[1], count=1)
    speed = Number(0, MOST_SPEED).read(found[2], state) if found[2] else None
    return Design(BlueprintName(arena).read(fitted, None), speed)


class _Design(Slot[Design]):
    def read(self, text: str, state: Any) -> Design:
        return read_design(text, state)


def read_roster(text: str, state: State) -> list[Design]:
    """Its complaint quotes nothing, since the others can read it."""
    try:
        return ListOf(_Design(), may_be_empty=True).read(spelt_out(text, state, items=True, speed=True), state)
    except Invalid:
        raise Invalid("That roster is not understood. List units like `2 k1, cruiser with torpedo speed 2`.") from None


def _is_printed(name: str) -> bool:
    return any(fold(name) in (fold(unit.id), fold(unit.name)) for unit in units().values())


class _NewName(Slot[str]):
    def read(self, text: str, state: Any) -> str:
        name = " ".join(text.lower().split())
        keywords = {"with", "and", "at", "for", "to", "from", "using", "speed", "against", "facing", "none"}
        is_piece = re.fullmatch(r"([rcf]|red|blue)\d+", name)
        if not re.fullmatch(r"[^\W\d_][\w'-]{0,23}( [^\W\d_][\w'-]{0,23}){0,2}", name) or keywords & {*name.split()}:
            raise Invalid(f'"{text}" can\'t name a blueprint. Take up to 3 words that the verbs have no use for.')
        if is_piece or _is_printed(name):
            raise Invalid(f"{name} already names a {'piece' if is_piece else 'printed unit'}. Take another name.")
        return next((known for known in state.blueprints if fold(known) == fold(name)), name)


NEW_NAME = _NewName()


def read_definition(text: str, state: State) -> tuple[str, Design]:
    """`NAME = DESIGN`. What starts with no unit is a card's effects, and so no fit."""
    name, _, design = map(str.strip, text.partition("="))
    design = spelt_out(design, state, items=True, speed=True)
    hull, *more = re.split(r" (?:with|speed)\b", design, flags=re.IGNORECASE)
    if not (name and (more or _is_printed(hull))):
        raise Misfit("")
    return NEW_NAME.read(name, state), read_design(design, state)


def define(play: Stern, blueprint: tuple[str, Design]) -> None:
    name, design = blueprint
    replaced = " Units already in a battle or roster keep the old design." * (name in play.state.blueprints)
    play.state.blueprints[name] = str(design)
    play.say(f"{name}: {design}.{replaced}")
    if design.blueprint.fitted and play.state.options.skirmish == "no":
        play.say(f"`buy {name}` charges for a plain {design.type}. If it costs more, add `for PRICE`.")


def restore(state: State) -> None:
    named, state.blueprints = state.blueprints, {}
    for name, text in named.items():
        try:
            state.blueprints[NEW_NAME.read(name, state)] = str(read_design(text, state))
        except Invalid as error:
            raise Invalid(f"state.blueprints.{name}: {error}") from None
    for seat, player in enumerate(state.players):
        for name, piece in player.pieces.items():
            key = f"players[{seat}].pieces.{name}.roster"
            insist_saved(not piece.roster or name.startswith("f"), key, "only a fleet has one")
            try:
                piece.roster = [str(read_design(text, state)) for text in piece.roster]
            except Invalid:
                raise Invalid(f"state.{key}: each entry is a unit, like `cruiser with torpedo`") from None
