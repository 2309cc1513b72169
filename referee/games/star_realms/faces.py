"""Cards as a front end draws them."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from referee.blocks import Card, Colour
from referee.games.star_realms.state import InPlay, State
from referee.games.star_realms.wording import abilities_text, kind_text

COLOURS: dict[str, Colour] = {
    "Blob": "green",
    "Machine Cult": "red",
    "Star Empire": "yellow",
    "Trade Federation": "blue",
}


def face(state: State, name: str, count: int = 1) -> Card:
    card = state.box[name]
    return Card(
        name=name,
        kind=kind_text(card),
        cost=card.cost if card.is_for_sale else None,
        effect=abilities_text(card),
        figures={"Defense": card.defense} if card.is_base else {},
        colour=COLOURS[card.factions[0]] if card.factions else None,
        count=count,
    )


def card_for(card: Card, verb: str) -> Card:
    """Beside a base that is attacked, its cost would be taken for its Defense."""
    return replace(card, cost=None) if verb == "attack" else card


def pile(state: State, names: Iterable[str]) -> list[Card]:
    return [face(state, name, count) for name, count in Counter(names).items()]


def in_play(state: State, cards: Iterable[InPlay]) -> list[Card]:
    alike = Counter((it.name, _notes(it)) for it in cards)
    return [replace(face(state, name, count), notes=notes) for (name, notes), count in alike.items()]


def _notes(card: InPlay) -> tuple[str, ...]:
    copied = (f"as {it}" for it in (card.copies, card.faction) if it)
    return (*copied, *(f"{key} ability unused" for key in card.ready))
