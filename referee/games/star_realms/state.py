"""The state of a game of Star Realms."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import field

from referee.engine.play import Play
from referee.engine.state import Count, GameState, Record, Seat
from referee.games.star_realms.cards import EXPLORER, STAPLES, Box, Card, Printed, box_with
from referee.language.keys import Key
from referee.reply import Term

STARTING_AUTHORITY = 50
HAND_SIZE = 5
FIRST_HAND_SIZE = 3
ROW_SIZE = 5

Pool = Literal["trade", "combat"]
Timing = Literal["primary", "ally"]


class Options(Record):
    draws: Annotated[Literal["auto", "manual"], Key("an ally ability's draw happens at once, or on `use`")] = "auto"
    needle: Annotated[
        Literal["in-play", "played"], Key("Stealth Needle copies a ship still in play, or any played this turn")
    ] = "in-play"


class InPlay(Record, omit_defaults=True):
    """A card on the table, with what it has done this turn. `copies` is Stealth Needle's model. With
    `ally_next`, its ally ability waits behind its primary one."""

    name: str
    copies: str | None = None
    waiting: Timing | None = None
    ally_triggered: bool = False
    ally_next: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} as {self.copies}" if self.copies else self.name


class Player(Seat):
    """The referee never sees the hand. It holds the `certain` cards, and `drawn` unknown ones of those `shuffled`
    last. The deck is the rest of those, under the known cards of `top`, whose last is uppermost."""

    authority: int = STARTING_AUTHORITY
    owes: Count = 0
    certain: list[str] = []
    drawn: Count = 0
    shuffled: list[str] = []
    top: list[str] = []
    discard: list[str] = []
    in_play: list[InPlay] = []

    @property
    def hand(self) -> int:
        return len(self.certain) + self.drawn

    @property
    def deck(self) -> int:
        return len(self.shuffled) - self.drawn + len(self.top)

    @property
    def unseen(self) -> list[str]:
        return sorted(self.certain + self.shuffled + self.top)

    @property
    def maybe_in_hand(self) -> list[str]:
        return self.certain + (self.shuffled if self.drawn else [])

    @property
    def cards(self) -> list[str]:
        return self.unseen + self.discard + [it.name for it in self.in_play]


class Turn(Record):
    """What lapses when the turn ends. `working` holds the gains and payments of each pool, for `why`."""

    player: str
    trade: Count = 0
    combat: Count = 0
    topdecks: Count = 0
    bases_started: bool = False
    played: list[str] = []
    working: dict[Pool, list[Term]] = {}


class State(GameState[Player], kw_only=True):
    """`row` holds the named cards of the trade row. Its other slots are blank. `defined` holds the table's own cards,
    which hide printed ones of the same name."""

    options: Options = field(default_factory=Options)
    turn: Turn
    row: list[str] = []
    scrapheap: list[str] = []
    defined: list[Printed] = []
    finished: bool = False

    @property
    def box(self) -> Box:
        return box_with(tuple(self.defined))

    @property
    def trade_cards(self) -> dict[str, int]:
        """The copies of each card of a whole trade deck."""
        return {name: card.copies for name, card in self.box.items() if name not in STAPLES}

    def acts_as(self, card: InPlay) -> Card:
        return self.box[card.copies or card.name]

    def bases(self, player: Player) -> list[str]:
        return [it.name for it in player.in_play if self.box[it.name].is_base]

    def outposts(self, player: Player) -> list[str]:
        return [it.name for it in player.in_play if self.box[it.name].is_outpost]

    def ships(self, player: Player) -> list[str]:
        return [it.name for it in player.in_play if not self.box[it.name].is_base]

    @property
    def active(self) -> Player:
        return self.player(self.turn.player)

    @property
    def opponent(self) -> Player:
        return self.others(self.turn.player)[0]

    @property
    def unused(self) -> list[str]:
        return [it.name for it in self.active.in_play if it.waiting]

    @property
    def located(self) -> Counter[str]:
        """Every card whose place is known."""
        return Counter([*self.row, *self.scrapheap, *(card for player in self.players for card in player.cards)])

    @property
    def unturned(self) -> Counter[str]:
        """The cards in the trade deck and in blank slots of the row."""
        return Counter(self.trade_cards) - self.located

    @property
    def blank_slots(self) -> int:
        return max(0, min(ROW_SIZE - len(self.row), self.unturned.total()))

    @property
    def trade_deck(self) -> int:
        return self.unturned.total() - self.blank_slots

    @property
    def explorers(self) -> int:
        return max(0, self.box[EXPLORER].copies - self.located[EXPLORER])

    @property
    def winners(self) -> list[str]:
        if self.finished:
            most = max(player.authority for player in self.playing)
            return [player.name for player in self.playing if player.authority == most]
        return [player.name for player in self.players if self.others(player.name)[0].authority <= 0]


Realms = Play[State]
