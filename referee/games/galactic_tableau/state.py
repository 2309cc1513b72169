"""The state of a tableau game. Hands and piles are counts, and the deck is whatever they leave of the 80 cards."""

from typing import Annotated, Literal

from msgspec import Meta, field

from referee.engine.play import Play
from referee.engine.state import GameState, Record, Seat
from referee.games.galactic_tableau.cards import BOX, CARDS, Card, Prices
from referee.language.keys import Key

HAND_LIMIT = 5
RECOVERED = 3
GOAL = 8

Count = Annotated[int, Meta(ge=0)]


class Options(Record):
    prices: Annotated[Prices, Key("selling prices and build costs as the rules print them, or exchanged")] = "printed"
    vp: Annotated[Literal["hidden", "open"], Key("whether `show` gives VP piles and scores before the end")] = "hidden"


class Built(Record, omit_defaults=True):
    """A card in a tableau. Martial Law Forces has a `named` card, and The Ark `holds` cards."""

    name: str
    slipped: bool = False
    offered: bool = False
    named: str | None = None
    holds: Count = 0

    @property
    def card(self) -> Card:
        return CARDS[self.name]


class Player(Seat):
    """`tally` counts the VPs gained when no card was left. The tableau is in the order of building."""

    hand: Count = 0
    vp: Count = 0
    tally: Count = 0
    tableau: list[Built] = []

    @property
    def cards(self) -> list[str]:
        return [built.name for built in self.tableau]

    @property
    def slipped(self) -> list[Built]:
        return [built for built in self.tableau if built.slipped]

    @property
    def ready(self) -> list[Built]:
        """The upright cards whose function needs no trigger."""
        return [it for it in self.tableau if not it.slipped and it.card.voluntary and not it.card.voluntary.when]

    @property
    def ark(self) -> int:
        return sum(built.holds for built in self.tableau)

    def owns(self, built: Built) -> bool:
        """Whether this very copy is in the tableau."""
        return any(it is built for it in self.tableau)


class Turn(Record):
    """What lapses when the turn ends. `acted`: its one research or build is spent. `spoils`: what the research
    discarded and nobody has taken."""

    player: str
    phase: Literal["recover", "main", "end", "over"] = "main"
    budget: Count = 0
    acted: bool = False
    built: bool = False
    extra_builds: Count = 0
    sold: list[str] = []
    spoils: Count = 0


class State(GameState[Player], kw_only=True):
    """`complete` is the player whose tableau triggered the end."""

    options: Options = field(default_factory=Options)
    turn: Turn
    discard: Count = 0
    exhausted: bool = False
    complete: str | None = None

    @property
    def active(self) -> Player:
        return self.player(self.turn.player)

    @property
    def clockwise(self) -> list[Player]:
        """Everyone, from the active player on."""
        return self.seated_from(self.turn.player)

    @property
    def deck(self) -> int:
        return BOX - self.discard - sum(it.hand + it.vp + it.ark + len(it.tableau) for it in self.players)

    @property
    def in_tableaus(self) -> list[str]:
        return [name for player in self.players for name in player.cards]

    @property
    def over(self) -> bool:
        return self.turn.phase == "over"

    @property
    def vp_hidden(self) -> bool:
        return self.options.vp == "hidden" and not self.over


Galaxy = Play[State]
