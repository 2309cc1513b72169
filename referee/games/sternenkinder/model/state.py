"""The state of a whole game of Sternenkinder. A skirmish leaves all of it at its defaults."""

from collections.abc import Iterator
from typing import Literal

from msgspec import field

from referee.engine.play import Play
from referee.engine.remembering import remembered
from referee.engine.state import Count, Seat
from referee.games.sternenkinder.battles.state import BattleState
from referee.games.sternenkinder.data.geometry import around, order, ring
from referee.games.sternenkinder.data.tables import RESOURCES, Amounts
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.records import (
    Cards,
    Claim,
    Contract,
    Counselor,
    Engagement,
    Grant,
    Hire,
    Investment,
    LastLine,
    Law,
    Pace,
    ThisRound,
    Turn,
    War,
)
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece, System
from referee.reply import Term

Phase = Literal["politics", "economy", "movement", "battle", "end"]
PHASES: tuple[Phase, ...] = ("politics", "economy", "movement", "battle", "end")


class Player(Seat, omit_defaults=True):
    home: str = ""
    accounts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    government: str = "oligarchy"
    factions: list[str] = []
    policies: list[str] = []
    counselors: list[Counselor] = []
    techs: list[str] = []
    cards: list[str] = []
    eyes: dict[str, int] = {}  # by card
    units: list[str] = []  # military ones, whichever fleet holds them
    pieces: dict[str, Piece] = {}
    awards: list[Term] = []  # points that were earned once
    goals: Count = 0
    owed: Count = 0  # resources of their choice
    sanctions: Count = 0
    aid: Count = 0
    invested: list[str] = []  # a resource for each trade investment
    casus: dict[str, int] = {}  # the round of each casus belli
    planets_aside: list[list[str]] = []  # the yields of planets that found no room
    skipped_income: bool = False
    insolvent: bool = False  # the accounts couldn't cover a debt at income
    this_round: ThisRound = field(default_factory=ThisRound)
    next_round: dict[str, list[Term]] = {}  # becomes the next round's bookings

    # What governments, policies and crises add.
    favor: dict[str, Count] = {}
    grants: list[Grant] = []
    achieved: list[str] = []
    hired: list[Hire] = []
    rival: str | None = None
    plunder: dict[str, Count] = {}  # still to be taken from a rival
    loans: dict[str, Count] = {}  # by lender
    investment: Investment | None = None
    guest_policy: str | None = None  # in Welle's or Tor's slot
    named_for: dict[str, str] = {}  # what was named for a card, such as the flagship
    once: list[str] = []  # what can happen only once in a game, and has
    classes: list[str] = []  # the ship classes ever owned
    secrets: list[str] = []  # technologies that give rivals no discount
    receipts: dict[str, Amounts] = {}  # prices that may come back
    pressure: dict[str, list[str]] = {}  # a diplomat's cubes, by the player that they are against
    campaigns: dict[str, list[str]] = {}  # likewise
    owed_but_no_research: Count = 0
    anomalies: Count = 0
    expeditions: Count = 0
    out: bool = False

    # What the reference book and the cards add.
    fitted: dict[str, list[str]] = {}  # each blueprint's equipment, which is secret
    advanced: list[str] = []  # the blueprints that are turned over
    law_cards: Count = 0  # in the hand
    counselor_cards: Count = 0
    ethnicity: str | None = None

    # What war adds.
    starbases: list[str] = []  # the hexes where theirs were built
    loot: Count = 0  # points still to spend
    scored: list[str] = []  # an enemy for each war objective that has scored itself and was not also typed
    wronged_by: list[str] = []  # whose agents gave the casus belli

    @property
    def debts(self) -> Amounts:
        return {resource: -self.accounts[resource] for resource in RESOURCES if self.accounts[resource] < 0}

    def named(self, letters: str = "rcf") -> list[str]:
        """Its pieces of those kinds, in order."""
        found = (name for name in self.pieces if name[0] in letters)
        return sorted(found, key=lambda name: (letters.index(name[0]), int(name[1:])))

    def pieces_at(self, label: str, letters: str = "rcf") -> list[str]:
        return [name for name in self.named(letters) if self.pieces[name].at == label and not self.pieces[name].away]

    def fleets_at(self, label: str) -> list[str]:
        """Its markers there, without the armies."""
        return [name for name in self.pieces_at(label, "f") if not self.pieces[name].army]

    def free_name(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in range(1, len(self.pieces) + 2))
        return next(name for name in names if name not in self.pieces)


class State(BattleState[Player], kw_only=True):
    options: Options = field(default_factory=Options)
    phase: Phase = "economy"
    first: str = ""
    turn: Turn = field(default_factory=Turn)
    systems: dict[str, System] = {}
    circles: list[list[str]] = []  # the groups that have discovered each other
    contracts: list[Contract] = []
    federations: list[list[str]] = []  # each with its founder first
    wars: list[War] = []
    laws: list[Law] = []
    proposal: Law | None = None
    claims: dict[str, Claim] = {}
    center_cube: str | None = None
    last_explorer: str | None = None
    crisis: list[str] = []
    crisis_came: bool = False
    engagement: Engagement | None = None
    winners: list[str] = []
    definitions: dict[str, list[str]] = {}  # the effects that the table has entered
    prices: dict[str, Amounts] = {}  # those that it has read out
    icons: dict[str, dict[str, str]] = {}  # its corrections of our guesses
    neutral: Player = field(default_factory=lambda: Player(NEUTRAL))
    eyes: dict[str, Count] = {}  # on laws and crises
    this_round: list[str] = []  # what has happened that concerns everyone
    markup: int = 0  # the clans', on underground prices
    crisis_round: int = 0
    gone: list[str] = []  # destroyed units that never return
    raised: list[str] = []  # the neutral units and fleets that a crisis has made
    waiting: list[str] = []  # pirates without a base
    kosme_target: str | None = None  # for whom the Kosme fleet comes next round
    last_line: LastLine | None = None
    blueprints: dict[str, str] = {}  # the table's own designs, by name
    book: dict[str, dict[str, str]] = {}  # what the table has entered from the reference book, by name and key
    cards: Cards = field(default_factory=Cards)
    pace: Pace = field(default_factory=Pace)
    told: list[str] = []  # what is said only once in a game, and has been
    met: dict[str, Claim] = {}  # who was first seen to meet each request and milestone
    watched: bool = False  # the referee has followed the game from its set-up, with no correction

    def named_designs(self) -> dict[str, str]:
        return self.blueprints

    def side(self, name: str) -> Player:
        """A player, or `neutral`."""
        return self.neutral if name == NEUTRAL else self.player(name)

    def others(self, name: str) -> list[Player]:
        """To `neutral`, which has no seat, that is every player."""
        return self.in_turn_order if name == NEUTRAL else super().others(name)

    @property
    def has_map(self) -> bool:
        """Whether its hexes are places on the table."""
        return True

    @property
    def anarchy(self) -> bool:
        return any(player.government == "anarchy" and not player.out for player in self.players)

    @property
    def working_laws(self) -> list[Law]:
        return [] if self.anarchy else self.laws

    @property
    def survivors(self) -> list[Player]:
        """In turn order."""
        return [player for player in self.in_turn_order if not player.out]

    def taker(self, objective: str) -> str | None:
        """Who has achieved or reserved it."""
        reserved = objective == "macro investment"
        return next((it.name for it in self.players if objective in it.achieved or (reserved and it.investment)), None)

    @property
    def in_turn_order(self) -> list[Player]:
        return self.seated_from(self.first)

    @property
    def easy(self) -> bool:
        return self.options.combat == "easy"

    @property
    def rings(self) -> int:
        """The full ones. The next exists only where a tile is laid."""
        return 4 if self.options.map == "short" else 5

    @property
    def tiles(self) -> list[str]:
        full = [label for number in range(1, self.rings + 1) for label in ring(number)]
        return full + sorted(self.systems.keys() - full, key=order)

    def has_tile(self, label: str) -> bool:
        return label in self.systems or order(label)[0] <= self.rings

    def neighbors(self, label: str) -> list[str]:
        return [near for near in around(label) if self.has_tile(near)]

    def at(self, label: str) -> System:
        """For looking only: a face-down hex has no record."""
        return self.systems.get(label) or System()

    def chart(self, label: str) -> System:
        """For changing."""
        return self.systems.setdefault(label, System())

    def charted(self) -> Iterator[tuple[str, System]]:
        return ((label, self.systems[label]) for label in sorted(self.systems, key=order))

    @remembered
    def planets(self, player: Player) -> dict[str, System]:
        """The homeworld first."""
        owned = [label for label, system in self.systems.items() if system.owner == player.name]
        return {label: self.systems[label] for label in sorted(owned, key=lambda it: (it != player.home, order(it)))}

    def colonies(self, player: Player) -> dict[str, System]:
        return {label: planet for label, planet in self.planets(player).items() if label != player.home}

    def discovered(self, player: Player) -> list[str]:
        circle = next((circle for circle in self.circles if player.name in circle), [])
        return [name for name in self.names if name in circle and name != player.name]

    def federation(self, player: Player) -> list[str]:
        """Its members, or the player alone."""
        return next((members for members in self.federations if player.name in members), [player.name])

    def contracts_between(self, one: Player, other: Player, kind: str = "") -> list[Contract]:
        return [it for it in self.contracts if {*it.parties} == {one.name, other.name} and kind in ("", it.kind)]

    def contract_kinds(self, one: Player, other: Player) -> list[str]:
        federated = one is not other and other.name in self.federation(one)
        kinds = [it.kind for it in self.contracts_between(one, other)]
        return [*kinds, "federation"] if federated else kinds

    def partners(self, player: Player, kind: str) -> list[Player]:
        """In a contract that works."""
        if kind != "federation" and self.anarchy:
            return []
        return [other for other in self.others(player.name) if kind in self.contract_kinds(player, other)]

    def war_between(self, one: Player, other: Player) -> War | None:
        return next((war for war in self.wars if other.name in war.enemies_of(one.name)), None)

    def enemies(self, player: Player) -> list[str]:
        if self.options.mode == "war" or self.anarchy:
            friends = self.federation(player)
            return [] if player.out else [it.name for it in self.players if it.name not in friends and not it.out]
        return [other.name for other in self.players if self.war_between(player, other)] if self.wars else []

    def casus(self, player: Player) -> list[str]:
        """Against whom. One lasts its own round and the next."""
        return [name for name in self.names if name in player.casus and player.casus[name] >= self.round - 1]


Stern = Play[State]
