"""The verbs of a battle, with what the game around it offers for placing."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles import (
    abilities,
    actions,
    firing,
    movement,
    neutral_abilities,
    setup,
    splitting,
)
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.setup_steps import placeable, room_left
from referee.games.sternenkinder.battles.state import BattleState
from referee.games.sternenkinder.battles.unit_lists import BlueprintName, UnitList
from referee.language.signature import Signature
from referee.language.slots import Slot

B = TypeVar("B", bound=BattleState[Any])


def battle_verbs(placings: Callable[[B], Iterable[str]], host: Host) -> list[Verb]:
    """`placings` gives the lines for `moves`, where the game knows what a side owns."""
    stock, opening = partial(placeable, host), []
    for verb in setup.verbs:
        if verb.run is setup.place_ship:
            opening.append(_with_slots(verb, unit=BlueprintName("space").among(stock)))
        elif verb.run is setup.place_units:
            units = UnitList(room=room_left).among(stock)
            opening.append(replace(_with_slots(verb, units=units), candidates=placings))
        else:
            opening.append(verb)
    fighting = (*movement.verbs, *splitting.verbs, *firing.verbs, *actions.verbs)
    return [*opening, *fighting, *neutral_abilities.verbs, *abilities.verbs]


def _with_slots(verb: Verb, **slots: Slot[Any]) -> Verb:
    return replace(verb, signature=Signature(verb.signature.text, {**verb.signature.slots, **slots}))
