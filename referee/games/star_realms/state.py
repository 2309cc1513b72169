"""The state of a game of Star Realms."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import field

from referee.engine.play import Play
from referee.engine.state import Count, GameState, Record, Seat
from referee.engine.teams import last_standing, sides
from referee.games.star_realms.cards import EXPLORER, Box, Card, Printed
from referee.games.star_realms.sets import BASE, Contents, DeckNames, SetNames, box_of
from referee.games.star_realms.tally import Tally
from referee.language.keys import Key
from referee.language.slots import Number
from referee.reply import Term

STARTING_AUTHORITY = 50
HAND_SIZE = 5
ROW_SIZE = 5
MISSIONS = 3

Pool = Literal["trade", "combat"]


class Options(Record):
    draws: Annotated[Literal["auto", "manual"], Key("an ally ability's draw happens at once, or on `use`")] = "auto"
    needle: Annotated[
        Literal["in-play", "played"], Key("Stealth Needle copies a ship still in play, or any played this turn")
    ] = "in-play"
    sets: Annotated[str, Key("the sets in use, such as base,colony-wars", SetNames())] = BASE
    format: Annotated[Literal["free-for-all", "hunter", "hydra"], Key("with 3 to 6 players")] = "free-for-all"
    commanders: Annotated[str, Key("each seat's command deck, such as pact,none", DeckNames())] = ""
    gambits: Annotated[int, Key("gambits for each player, with a gambit set", Number(0, 9))] = 2
    rules: Annotated[Literal["paper", "app"], Key("whose rule holds where the publisher's app differs")] = "paper"


class InPlay(Record, omit_defaults=True):
    """A card on the table, with what it has done this turn. `copies` is its model, and `faction` one chosen for it.

    Abilities go by their keys (`powers.py`). The `armed` ones wait for their condition. The rest is read through
    `ready` and `has_triggered`, and keeps the fields of saves from before a card could have several allies.
    """

    name: str
    copies: str | None = None
    waiting: str | None = None
    ally_triggered: bool = False
    ally_next: bool = False
    waiting_next: list[str] = []
    triggered: list[str] = []
    armed: list[str] = []
    faction: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name} as {self.copies}" if self.copies else self.name

    @property
    def ready(self) -> list[str]:
        """The abilities that wait for `use`, in their order."""
        return [*([self.waiting] if self.waiting else []), *(["ally"] if self.ally_next else []), *self.waiting_next]

    def make_ready(self, keys: list[str]) -> None:
        self.waiting, self.ally_next = next(iter(keys), None), keys[1:2] == ["ally"]
        self.waiting_next = keys[2:] if self.ally_next else keys[1:]

    def has_triggered(self, key: str) -> bool:
        return self.ally_triggered if key == "ally" else key in self.triggered

    def mark_triggered(self, key: str) -> None:
        if key == "ally":
            self.ally_triggered = True
        elif key not in self.triggered:
            self.triggered.append(key)


class Player(Seat):
    """The referee never sees the hand. It holds the `certain` cards, and `drawn` unknown ones of those `shuffled`
    last. The deck is the rest of those, under the known cards of `top`, whose last is uppermost.

    `face_down` counts the gambits not yet revealed. `secrets` has those, and the open missions, that the player has
    named. `reserved` cards are for this player alone to buy, and `events` wait for this player's turn.
    """

    authority: int = STARTING_AUTHORITY
    owes: Count = 0
    certain: list[str] = []
    drawn: Count = 0
    shuffled: list[str] = []
    top: list[str] = []
    discard: list[str] = []
    in_play: list[InPlay] = []
    full_hand: Count = HAND_SIZE
    face_down: Count = 0
    secrets: list[str] = []
    completed: list[str] = []
    reserved: list[str] = []
    events: list[str] = []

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
    tally: Tally = field(default_factory=Tally)


class State(GameState[Player], kw_only=True):
    """`row` holds the named cards of the trade row. Its other slots are blank, and `unnamed_scrapped` cards have left
    such slots for the scrap heap. `defined` holds the table's own cards, which hide printed ones of the same name.

    A team takes its turn together: `teammates` holds the turns of those who are not acting just now, until they end.
    """

    options: Options = field(default_factory=Options)
    turn: Turn
    row: list[str] = []
    scrapheap: list[str] = []
    defined: list[Printed] = []
    finished: bool = False
    unnamed_scrapped: Count = 0
    teammates: list[Turn] = []

    @property
    def box(self) -> Box:
        it = self.options
        return box_of(it.sets, it.commanders, len(self.players), it.rules == "app", tuple(self.defined))

    @property
    def contents(self) -> Contents:
        return Contents(self.options.sets, self.options.commanders, len(self.players), self.in_app)

    @property
    def in_app(self) -> bool:
        return self.options.rules == "app"

    @property
    def tally(self) -> Tally:
        """Plain cards never ask for it, so their games keep none."""
        return Tally() if self.box.is_plain else self.turn.tally

    @property
    def trade_cards(self) -> dict[str, int]:
        return self.box.trade_cards

    def acts_as(self, card: InPlay) -> Card:
        return self.box[card.copies or card.name]

    def factions(self, card: InPlay) -> set[str]:
        """Only ships and bases have any in play. A copying card keeps its own beside its model's."""
        box = self.box
        own = box[card.name]
        found = {*own.factions, *box[card.copies or card.name].factions, *filter(None, [card.faction])}
        return found if own.is_ship or own.is_base else set()

    def bases(self, player: Player) -> list[str]:
        box = self.box
        return [it.name for it in player.in_play if box[it.name].is_base]

    def outposts(self, player: Player) -> list[str]:
        box = self.box
        return [it.name for it in player.in_play if box[it.name].is_outpost]

    def ships(self, player: Player) -> list[str]:
        box = self.box
        return [it.name for it in player.in_play if box[it.name].is_ship]

    def others_in_play(self, player: Player) -> list[str]:
        """Heroes, tech and revealed gambits."""
        box = self.box
        return [it.name for it in player.in_play if not (box[it.name].is_ship or box[it.name].is_base)]

    @property
    def active(self) -> Player:
        for player in self.players:
            if player.name == self.turn.player:
                return player
        raise LookupError(self.turn.player)

    @property
    def on_turn(self) -> list[str]:
        return [self.turn.player, *(turn.player for turn in self.teammates)]

    @property
    def sides(self) -> list[list[Player]]:
        """The teams, or each player alone."""
        return sides(self.players, 2 if self.options.format == "hydra" else 0)

    def side(self, player: Player) -> list[Player]:
        if self.options.format != "hydra":
            return [player]
        return next(side for side in self.sides if any(it.name == player.name for it in side))

    def is_out(self, player: Player) -> bool:
        return player.authority <= 0 or player.name in self.conceded

    @property
    def is_at_the_start(self) -> bool:
        """Whether the game's first card is still to be played."""
        return self.round == 1 and self.turn.player == self.names[0] and not self.turn.played

    def foes(self, player: Player) -> list[Player]:
        """The opponents who are still in the game, from the left."""
        own = [it.name for it in self.side(player)]
        others = [it for it in self.others(player.name) if it.name not in own]
        return [it for it in others if not self.is_out(it)] or others

    @property
    def opponent(self) -> Player:
        """The nearest to the left."""
        return self.foes(self.active)[0]

    @property
    def unused(self) -> list[str]:
        return [it.name for it in self.active.in_play if it.waiting]

    @property
    def located(self) -> Counter[str]:
        """Every card whose place is known to all."""
        cards = self.row + self.scrapheap
        for player in self.players:
            cards += player.cards + player.reserved + player.completed
        return Counter(cards)

    @property
    def unturned(self) -> Counter[str]:
        """The cards in the trade deck and in blank slots of the row."""
        left = Counter(self.trade_cards)
        for name, count in self.located.items():
            left[name] -= count
            if left[name] <= 0:
                del left[name]
        return left

    @property
    def row_size(self) -> int:
        box = self.box
        in_play = () if box.is_plain else (it for player in self.players for it in player.in_play)
        return ROW_SIZE + sum("extra-slot" in box[it.name].other for it in in_play)

    @property
    def blank_slots(self) -> int:
        return max(0, min(self.row_size - len(self.row), self.unturned.total() - self.unnamed_scrapped))

    @property
    def trade_deck(self) -> int:
        return max(0, self.unturned.total() - self.unnamed_scrapped - self.blank_slots)

    @property
    def explorers(self) -> int:
        return max(0, self.box[EXPLORER].copies - self.located[EXPLORER])

    @property
    def winners(self) -> list[str]:
        anybody_out = self.finished or bool(self.conceded)
        for player in self.players:
            if len(player.completed) >= MISSIONS:
                return [it.name for it in self.side(player)]
            anybody_out = anybody_out or player.authority <= 0
        if not anybody_out:
            return []
        return [it.name for it in last_standing(self.sides, lambda it: it.authority, self.conceded, self.finished)]


Realms = Play[State]
