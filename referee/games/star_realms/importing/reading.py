"""Cutting a log into actions. Lines are told apart by their wording alone, since pasting changes the white space."""

import re
from collections.abc import Callable, Iterator

from referee.errors import Invalid
from referee.games.star_realms.cards import FACTIONS
from referee.games.star_realms.happenings import What
from referee.games.star_realms.importing.actions import SIDELINED_CARD, Action, Doing, Fact, Lead, Log, Place
from referee.games.star_realms.importing.totals import POOLS
from referee.games.star_realms.sets import every_card
from referee.language.names import fold, near_misses

LONGEST_LINE = 400
MOST_FACTS = 400
UNNAMED_OPPONENT = "Opponent"
_UNSEEN = re.compile(r"</?color(?:=#?\w{1,9})?>|[\u200b-\u200f\ufeff]", re.IGNORECASE)
_APP_NAMES = {"pactdomination": "Pact Dominion"}
_NO_CARDS = ("Secret Splinter Tech", SIDELINED_CARD)
_NAMES_A_PLAYER = re.compile(
    r"(.+) ends turn \d+|It is now (.+)'s turn \d+|(.+?) [<>-] .*\(.*:.*\)|Attacked (.+) for \d+ \(.*"
)

_Handler = Callable[..., None]
_WORDINGS: list[tuple[re.Pattern[str], _Handler]] = []


def _wording(*patterns: str) -> Callable[[_Handler], _Handler]:
    """The first that fits a line gets its groups."""

    def declare(handler: _Handler) -> _Handler:
        _WORDINGS.extend((re.compile(pattern), handler) for pattern in patterns)
        return handler

    return declare


def read_log(text: str) -> Log:
    """Raises Invalid, naming the line."""
    places = _after_the_draft(list(_places(text)))
    if not places:
        raise Invalid("The log is empty.")
    reader = _Reader(_players(places), places[0])
    for place in places:
        reader.read(place)
    log = reader.log
    log.actions[-1].cut_short = not log.winner
    return log


def _places(text: str) -> Iterator[Place]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if words := _UNSEEN.sub("", line).replace("’", "'").split():
            place = Place(number, " ".join(words))
            if len(place.text) > LONGEST_LINE or not place.text.isprintable():
                raise _unknown_line(Place(number, "".join(filter(str.isprintable, place.text[:60])) + "…"))
            yield place


def _unknown_line(place: Place) -> Invalid:
    return Invalid(f"{place}, is no line of the Star Realms app that we know. The log must be in English, and alone.")


def _after_the_draft(places: list[Place]) -> list[Place]:
    """A draft of commanders ends with the start of the first real turn and the first hands, which others lack."""
    if not places or not places[0].text.startswith("Resolving Commander:"):
        return places
    last = max(at for at, it in enumerate(places) if it.text.startswith(("Resolving Commander:", "Commander change")))
    rest = places[last + 1 :]
    hands = [it for it in rest[:5] if it.text.startswith("Drew ")][:2]
    return [it for it in rest[:5] if it not in hands] + rest[5:]


def _players(places: list[Place]) -> list[str]:
    """Whoever ends the first turn began. Before that, whoever gains something first."""
    named: dict[str, Place] = {}
    first = ""
    for place in places:
        if found := _NAMES_A_PLAYER.fullmatch(place.text):
            named.setdefault(found[found.lastindex or 1], place)
            first = first or found[1] or ""
    if len(named) > 2:
        name, place = list(named.items())[2]
        raise Invalid(f"{place}, names a third player, {name}. Only logs of two players can be imported.")
    gaining = (name for place in places for name in named if place.text.startswith(f"{name} > "))
    first = first or next(gaining, "") or next(iter(named), "Player")
    return [first, next((name for name in named if name != first), UNNAMED_OPPONENT)]


class _Reader:
    def __init__(self, players: list[str], start: Place) -> None:
        self.log = Log(players, [Action(start)], set())
        self.player, self.place, self.turn = players[0], start, 0
        self._cards = {fold(name): name for name in every_card()} | _APP_NAMES

    def read(self, place: Place) -> None:
        self.place = place
        for pattern, handler in _WORDINGS:
            if found := pattern.fullmatch(place.text):
                handler(self, *found.groups())
                return
        raise _unknown_line(place)

    def card(self, name: str) -> str:
        """A gambit's second stage has a 2 after its name."""
        if card := self._cards.get(fold(name)) or self._cards.get(fold(name.removesuffix(" 2"))):
            self.log.cards.add(card)
            return card
        near = "".join(f" The nearest is {it}." for it in near_misses(name, every_card())[:1])
        raise Invalid(f"{self.place}, names a card that the referee lacks: {name}.{near}")

    def named(self, player: str) -> str:
        if player not in self.log.players:
            raise _unknown_line(self.place)
        return player

    def other(self, player: str) -> str:
        return self.log.players[1 - self.log.players.index(self.named(player))]

    def begin(self, doing: Doing, subject: str = "", player: str = "") -> None:
        if self.log.winner:
            self.log.passed_over += 1
        else:
            self.log.actions.append(Action(self.place, [Lead(doing, player or self.player, subject, self.place)]))

    def state(
        self,
        what: What,
        card: str = "",
        amount: int = 1,
        player: str = "",
        total: int | None = None,
        hint: bool = False,
    ) -> None:
        """What follows the win need not happen."""
        facts = self.log.actions[-1].facts
        if len(facts) >= MOST_FACTS:
            raise Invalid(f"{self.place}, is more than {MOST_FACTS} lines into one action, which no game has.")
        if not self.log.passed_over:
            facts.append(
                Fact(what, player or self.player, card, amount, self.place, hint or bool(self.log.winner), total)
            )

    @_wording(r"(.+?) (?:[<>] (.+)|-) ([+-]?\d{1,6}) (Trade|Combat|Authority) \(\4: ?(-?\d{1,6})\)")
    def _change(self, player: str, card: str | None, amount: str, pool: str, total: str) -> None:
        facts = self.log.actions[-1].facts
        if pool == "Trade" and int(amount) < 0 and not card and facts and facts[-1].what is What.ACQUIRED:
            self._purchase()
        source = self.card(card) if card and card not in _NO_CARDS else ""
        self.state(POOLS[pool], source, int(amount), self.named(player), int(total))

    def _purchase(self) -> None:
        """Only its payment tells a purchase from a free card, which belongs to the action before it."""
        if not self.log.winner:
            taken = self.log.actions[-1].facts.pop()
            self.log.actions.append(
                Action(taken.place, [Lead(Doing.BUY, self.player, taken.card, taken.place)], [taken])
            )

    @_wording(r"(.+?) (?:[<>] (.+)|-) \+?(\d{1,3}) Discard \(Discarding: ?\d+\)")
    def _owed(self, player: str, card: str | None, amount: str) -> None:
        self.state(What.OWED, self.card(card) if card else "", int(amount), self.named(player))

    @_wording(r"Drew (\d{1,3}) cards?\.?")
    def _drew(self, count: str) -> None:
        self.state(What.DRAWN, amount=int(count))

    @_wording("Shuffled discard pile to form new deck")
    def _shuffled(self) -> None:
        self.state(What.SHUFFLED)

    @_wording(r"Resolving Add [\w ]+ allies or .*")
    def _lends_an_ally(self) -> None:
        """No line says which."""
        self.begin(Doing.CHOOSE)

    @_wording(
        "Refresh ally indicators|Refresh Trade Row Discounts|Commander change action|no more cards to discard",
        r"Resolving(?: .*)?|Selected Mission: .*",
    )
    def _nothing(self) -> None:
        pass

    @_wording(r"(.+) ends turn (\d{1,9})")
    def _ends(self, player: str, turn: str) -> None:
        if not self.log.winner and (player != self.player or self.turn not in (0, int(turn))):
            raise self.place.disagreement("turn", f"It is {self.player}'s turn {self.turn or 1}.")
        self.turn = int(turn)
        self.begin(Doing.END)

    @_wording(r"It is now (.+)'s turn (\d{1,9})")
    def _next_turn(self, player: str, turn: str) -> None:
        has_ended = self.log.actions[-1].does(Doing.END)
        expected = (self.other(self.player), self.turn + 1) if has_ended else (self.player, self.turn or int(turn))
        if not self.log.winner and (player, int(turn)) != expected:
            raise self.place.disagreement("turn", f"It is {expected[0]}'s turn {expected[1]}.")
        self.player, self.turn = player, int(turn)

    @_wording("Play all")
    def _play_all(self) -> None:
        self.begin(Doing.PLAY_ALL)

    @_wording("Played (.+)")
    def _played(self, card: str) -> None:
        self.begin(Doing.PLAY, self.card(card))

    @_wording(r"Acquired (.+) to (the top of the deck|hand)\.?")
    def _placed(self, card: str, place: str) -> None:
        name, what = self.card(card), What.TO_HAND if place == "hand" else What.TO_DECK
        self.state(what, name, hint=not every_card()[name].is_held_in_hand)

    @_wording("Acquired (.+)")
    def _acquired(self, card: str) -> None:
        self.state(What.ACQUIRED, self.card(card))

    @_wording(r"Attacked (.+) for (\d{1,6}) \(New Authority: ?(-?\d{1,6})\)")
    def _attacked_player(self, player: str, amount: str, left: str) -> None:
        """Its figure leaves out Energy Shield, so it only tells the Authority before the attack."""
        if self.named(player) == self.player:
            raise self.place.disagreement("attacking", f"It is {player}'s own turn.")
        self.begin(Doing.ATTACK, amount)
        self.state(What.AUTHORITY, "", 0, player, int(left) + int(amount))

    @_wording("Attacked (.+)")
    def _attacked_base(self, card: str) -> None:
        self.begin(Doing.ATTACK, self.card(card))

    @_wording("Scrapping (.+)")
    def _scrapping(self, card: str) -> None:
        self.begin(Doing.SCRAP, card if card == SIDELINED_CARD else self.card(card))

    @_wording("Activating (.+)")
    def _activating(self, card: str) -> None:
        self.begin(Doing.ACTIVATE, self.card(card))

    @_wording("Chose (.*)")
    def _chose(self, side: str) -> None:
        self.begin(Doing.CHOOSE)
        for faction in (it for it in FACTIONS if it.removeprefix("Trade ") in side):
            self.state(What.FACTION, faction, hint=True)

    @_wording("(Scrapped|Discarded|Destroyed) (.+)")
    def _moved(self, how: str, card: str) -> None:
        if card not in _NO_CARDS:
            self.state(What(how.lower()), self.card(card))

    @_wording("(?:Revealed event|Revealed|Replaced) (.+)")
    def _revealed(self, card: str) -> None:
        self.state(What.REVEALED, self.card(card))

    @_wording("Changed (.+?) to (.+)")
    def _changed(self, card: str, to: str) -> None:
        """A copy's faction is reset when the game is won."""
        if faction := next((it for it in FACTIONS if to in (it, it.removeprefix("Trade "))), ""):
            self.state(What.FACTION, faction, hint=card.startswith("Stealth "))
        elif to not in ("Unaligned", "on-table image"):
            self.state(What.COPIED, self.card(to), hint=not card.startswith("Stealth "))

    @_wording(r"=== (.+) has won the game\.? ===")
    def _won(self, player: str) -> None:
        actions = self.log.actions
        if not self.log.winner and actions[-1].does(Doing.END):
            self._wins(player)
        if not self.log.winner:
            self.log.winner, self.log.won_at = self.named(player), self.place

    @_wording("(.+) wins the game")
    def _wins(self, player: str) -> None:
        if not (self.log.winner or self.log.actions[-1].does(Doing.CONCEDE)):
            self.begin(Doing.TIME_OUT, player=self.other(player))

    @_wording(r"(.+?)(?:\(\d\))? conceded")
    def _conceded(self, player: str) -> None:
        self.begin(Doing.CONCEDE, player=self.named(player))

    @_wording(r"(.+?)(?:\(\d\))? (?:is not|did not|is discarding for) .+", r"(.+?) [<>] .+ ability available")
    def _remark(self, player: str) -> None:
        self.named(player)

    @_wording("(.+?) (?:is scrapping|is discarding|discarding|selecting ship|copied base):? (.+)")
    def _intends(self, player: str, card: str) -> None:
        """A later line states the result."""
        self.named(player)
        self.card(card)

    @_wording(
        "(.+?) is (?:selecting|returning):? (.+)", "(.+?) is moving (.+) to Hand", "(.+?) stole (.+) from Discard"
    )
    def _picks(self, player: str, card: str) -> None:
        self.state(What.PICKED, self.card(card), player=self.named(player), hint=True)
