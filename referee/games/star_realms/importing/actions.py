"""A log as data: what each player did, and the facts that the log states about it."""

from enum import Enum, auto

from msgspec import Struct

from referee.errors import Refused
from referee.games.star_realms.happenings import What

SIDELINED_CARD = "Trade Row Slot"  # the app's name for a card that Patience Rewarded has set aside


class Doing(Enum):
    REVEAL = auto()
    PLAY = auto()
    PLAY_ALL = auto()
    BUY = auto()
    ATTACK = auto()
    SCRAP = auto()
    ACTIVATE = auto()
    CHOOSE = auto()
    END = auto()
    CONCEDE = auto()
    TIME_OUT = auto()


class Place(Struct, frozen=True):
    """A line of the log."""

    number: int
    text: str

    def __str__(self) -> str:
        return f'Line {self.number} of the log, "{self.text}"'

    def disagreement(self, rule: str, ours: str) -> "Disagreement":
        return Disagreement(self, rule, ours)


class Disagreement(Refused):
    def __init__(self, place: Place, rule: str, ours: str) -> None:
        super().__init__(rule, f"{place}, disagrees with our rules. {ours} (rule {rule})")
        self.place = place


class Lead(Struct, frozen=True):
    """What a player did. `subject` is the card, or the amount of an attack."""

    doing: Doing
    player: str
    subject: str
    place: Place


class Fact(Struct, frozen=True):
    """One stated result, like a Happening. A `hint` only suggests an answer, and need not happen.

    `total` is the running total that the line prints, if any.
    """

    what: What
    player: str
    card: str
    amount: int
    place: Place
    hint: bool = False
    total: int | None = None


class Action(Struct):
    """Usually one lead. The log's opening has none. The log may stop in the middle of one that is `cut_short`."""

    place: Place
    leads: list[Lead] = []
    facts: list[Fact] = []
    cut_short: bool = False
    is_joined: bool = False

    def does(self, doing: Doing) -> bool:
        return any(lead.doing is doing for lead in self.leads)

    def joined(self, following: "Action") -> "Action":
        leads, facts = self.leads + following.leads, self.facts + following.facts
        return Action(self.place, leads, facts, following.cut_short, is_joined=True)


class Log(Struct):
    """`players` are in turn order. `cards` has every card named, and `passed_over` counts actions after the win."""

    players: list[str]
    actions: list[Action]
    cards: set[str]
    winner: str = ""
    won_at: Place | None = None
    passed_over: int = 0
