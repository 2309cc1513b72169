"""A step's options as a page draws them: cards, dice, places, players and amounts."""

from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from referee.blocks import Block, Card, Cards, HexMap, LinkMap
from referee.engine.position import Position
from referee.engine.remembering import only_reading
from referee.language.names import fold

Kind = Literal["verb", "answer", "card", "die", "place", "piece", "player", "amount", "word"]


class Button(Struct, frozen=True, kw_only=True):
    """`text` is the whole line so far with this button's words added. One that `plays` is sent as it stands.

    `verb` is the line's, by which buttons can be grouped. The label of a `place` or a `piece` is its name on the map.
    """

    text: str
    label: str
    kind: Kind = "word"
    verb: str = ""
    meaning: str = ""
    card: Card | None = None
    plays: bool = False


class Things:
    """What the names in a line stand for. It knows only what `show` would tell that viewer."""

    def __init__(self, position: Position[Any], viewer: str | None) -> None:
        self.game, self.state, self.viewer = position.game, position.state, viewer

    def button(self, text: str, label: str, verb: str, *, is_die: bool = False, plays: bool = False) -> Button:
        kind, card = ("die", None) if is_die else self._identified(label)
        about = verb
        if kind == "word" and (inner := self._inner_move(label)):
            kind, (about, card) = "card", inner
        card = card and self.game.card_for(card, about)
        meaning = "" if card else self.game.describe(self.state, label)
        return Button(text=text, label=label, kind=kind, verb=verb, meaning=meaning, card=card, plays=plays)

    def _identified(self, label: str) -> tuple[Kind, Card | None]:
        if label.lstrip("+-").isdecimal():
            return "amount", None
        if label.removesuffix(":") in self.game.speakers(self.state):
            return "player", None
        if label in self._on_the_map:
            return self._on_the_map[label], None
        card = next(filter(None, map(self._card, _names_in(label))), None)
        return ("card", card) if card else ("word", None)

    def _inner_move(self, label: str) -> tuple[str, Card] | None:
        """The verb and the card of a label that is a move itself, as after a verb that copies one."""
        word, _, rest = label.partition(" ")
        card = self._card(rest)
        return (word, card) if card and word in self.game.own_words else None

    def _card(self, label: str) -> Card | None:
        name = self._things.get(fold(label))
        shown = self.game.show_to(self.state, name, self.viewer) if name else []
        return next((card for it in shown if isinstance(it, Cards) for card in it.cards if card.name == name), None)

    @cached_property
    def _things(self) -> dict[str, str]:
        return {fold(name): name for name in self.game.things(self.state)}

    @cached_property
    def maps(self) -> list[Block]:
        with only_reading():
            shown = self.game.show_to(self.state, "map", self.viewer) if "map" in self._things else []
        return [block for block in shown if isinstance(block, HexMap | LinkMap)]

    @cached_property
    def _on_the_map(self) -> dict[str, Kind]:
        found: dict[str, Kind] = {}
        for block in self.maps:
            if isinstance(block, HexMap):
                found |= {piece.name: "piece" for it in block.hexes for piece in it.pieces}
                found |= {it.name: "place" for it in block.hexes}
            elif isinstance(block, LinkMap):
                found |= {ship.name: "piece" for it in block.systems for ship in it.ships}
                found |= {planet.name: "place" for it in block.systems for planet in it.planets}
                found |= {it.name: "place" for it in block.systems}
        return found


def _names_in(label: str) -> list[str]:
    """The label, and its beginnings after any count: `2 Scout` and `Scout from hand` are both about a Scout."""
    words = label.split()
    words = words[1:] if words and words[0].isdecimal() else words
    return [label, *(" ".join(words[:length]) for length in range(len(words), 0, -1))]
