"""The lines that get a button of their own."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.blocks import Card
from referee.games.tiny_epic_galaxies import activating, following
from referee.games.tiny_epic_galaxies.components import TRACKS
from referee.games.tiny_epic_galaxies.state import State


def shortcuts(state: State, name: str) -> Iterator[str]:
    """While the dice are being told, their faces are the buttons."""
    if name == state.turn.player and state.turn.untold and not state.turn.late:
        return
    yield from (line.removeprefix(f"{name}: ") for line in following.follows(state) if line.startswith(f"{name}: "))
    if state.roller.is_rogue:
        yield from ("reroll", "end")
    elif name == state.turn.player and not state.turn.untold:
        yield from (line for verb in activating.verbs if verb.candidates for line in verb.candidates(state))
        yield "end"


def card_for(card: Card, verb: str) -> Card:
    """A planet's action where the move does it, and its track where the move is about that."""
    if verb in ("land", "colony"):
        return replace(card, figures={}, notes=())
    return replace(card, effect=card.kind) if verb in ("orbit", "home", *TRACKS) else card


def other_ways(state: State, name: str) -> list[str]:
    """The verbs of the dice, where they would only repeat `follow`, or pass over dice that are not yet told."""
    is_activating = name == state.turn.player and not state.turn.untold
    return [] if is_activating else [verb.word for verb in activating.verbs]
