"""The state of a tableau game. Hands and piles are counts, and the deck is whatever they leave of the box."""

from typing import Annotated, Literal

from msgspec import Struct, field

from referee.engine.play import Play
from referee.engine.state import Count, GameState, Record, Seat
from referee.games.galactic_tableau.box import box_with
from referee.games.galactic_tableau.cards import Box, Card, Definition, Function, Prices
from referee.language.keys import Key

HAND_LIMIT = 5
RECOVERED = 3
GOAL = 8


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
    def ark(self) -> int:
        return sum(built.holds for built in self.tableau)

    def owns(self, built: Built) -> bool:
        """Whether this very copy is in the tableau."""
        return any(it is built for it in self.tableau)

    def label(self, built: Built) -> str:
        """The card's name, with `2nd` for the later of two copies."""
        first = next((it for it in self.tableau if it.name == built.name), built)
        return built.name if first is built else f"2nd {built.name}"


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
    """`complete` is the player whose tableau triggered the end. `defined` holds the table's own cards, which hide
    printed ones of the same name. `face_up` holds those cards of the discard pile whose names were told."""

    options: Options = field(default_factory=Options)
    turn: Turn
    discard: Count = 0
    face_up: list[str] = []
    exhausted: bool = False
    complete: str | None = None
    defined: list[Definition] = []

    @property
    def box(self) -> Box:
        return box_with(tuple(self.defined))

    @property
    def box_size(self) -> int:
        return sum(card.copies for card in self.box.values())

    def card(self, built: Built) -> Card:
        return self.box[built.name]

    def copies_built(self, name: str) -> list[Built]:
        return [built for player in self.players for built in player.tableau if built.name == name]

    def ready(self, player: Player) -> list[Built]:
        """The upright cards whose function needs no trigger."""
        upright = ((it, self.card(it).voluntary) for it in player.tableau if not it.slipped)
        return [built for built, function in upright if function and not function.when]

    @property
    def active(self) -> Player:
        return self.player(self.turn.player)

    @property
    def clockwise(self) -> list[Player]:
        """Everyone who still plays, from the active player on."""
        return [player for player in self.seated_from(self.turn.player) if player.name not in self.conceded]

    @property
    def deck(self) -> int:
        return self.box_size - self.discard - sum(it.hand + it.vp + it.ark + len(it.tableau) for it in self.players)

    @property
    def in_tableaus(self) -> list[str]:
        return [name for player in self.players for name in player.cards]

    @property
    def over(self) -> bool:
        return self.turn.phase == "over"

    @property
    def vp_hidden(self) -> bool:
        return self.options.vp == "hidden" and not self.over


class Use(Struct):
    """One function of one copy, with what it is aimed at: a `player`, a `card` of the owner's, a `number`, or the
    name of a card `taken`. A trigger's `player` is the one who set it off."""

    state: State
    owner: Player
    built: Built
    function: Function
    player: Player
    card: Built
    number: int = 0
    taken: str = ""

    @classmethod
    def of(cls, state: State, owner: Player, built: Built, function: Function, cause: Player | None = None) -> "Use":
        return cls(state, owner, built, function, cause or state.active, built)

    @property
    def source(self) -> Card:
        return self.state.card(self.built)

    @property
    def title(self) -> str:
        return f"{self.owner.name}'s {self.owner.label(self.built)}"


Galaxy = Play[State]
