"""The slots that read this game's own words: amounts, pieces, buildings and the names of cards."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from itertools import chain, count

from referee import direction
from referee.engine.state import PLAYER
from referee.english import counted, joined
from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import (
    ACTIONS,
    CHALLENGE,
    CLANS,
    ENTERPRISES,
    GRANTS,
    RESOURCES,
    SOVEREIGN,
    STARTING_GRANTS,
    TECHNOLOGIES,
    Amounts,
    abilities,
    buildings,
    governments,
    policies,
    printed_equipment,
    split_building,
)
from referee.games.sternenkinder.data.units import UnitName
from referee.games.sternenkinder.model.book import named_in_book
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.cursor import Cursor
from referee.language.names import UnknownName, fitting, fold, near_misses, resolve, spelt
from referee.language.signature import Parts
from referee.language.slots import ListOf, Misfit, Name, Number, Offer, Slot, Words

LONGEST_NAME = 60
SHORTEST_PREFIX = 4
SLIP = 3  # the most letters by which a mistyped name is longer or shorter


def side_at(at: Cursor[State]) -> Player:
    """Whose line is being built: a player's, or `neutral`'s."""
    return at.state.side(at.player)


def for_players(options: Callable[[Cursor[State]], Iterable[Offer]]) -> Callable[[Cursor[State]], Iterable[Offer]]:
    """For options that draw on a player's cards, which `neutral` lacks."""
    return lambda at: () if at.player == NEUTRAL else options(at)


class CardName(Name):
    """A leading "the" is ignored."""

    most_words = 7

    def read(self, text: str, state: object) -> str:
        return super().read(text[4:] if text.lower().startswith("the ") else text, state)


RESOURCE = Name("resource", RESOURCES)
ACTION = Name("kind of action", ACTIONS, aliases={"treaty": "contract"})
GOVERNMENT = CardName("government", lambda _: governments())
POLICY = CardName("policy", lambda _: policies())
FACTION = Name("faction", (*ENTERPRISES, *CLANS))
GRANT = Name("grant", (*GRANTS, *STARTING_GRANTS), prefer=GRANTS)


class _Hull(UnitName[State | None]):
    """A unit, or a named blueprint, which stands for its hull."""

    def read(self, text: str, state: State | None) -> str:
        for name, design in _blueprints(state).items():
            if fold(name) == fold(text):
                return design.split()[0]
        try:
            return super().read(text, state)
        except UnknownName:
            if fold(text) in map(fold, RESOURCES):
                raise Invalid(f"{text} is a resource and no unit: see `build`, `trade`, `gain` and `pay`.") from None
            if fold(text) in map(fold, buildings()):
                raise Invalid(f"That is a building: `build HEX {text}`.") from None
            raise

    def completions(self, start: str, state: State | None) -> list[str]:
        return [*fitting(start, _blueprints(state)), *super().completions(start, state)]


def _blueprints(state: State | None) -> dict[str, str]:
    """A sum may be worked out without a game."""
    return state.blueprints if isinstance(state, State) else {}


UNIT = _Hull(lambda unit: unit.kind != "objective")
UNITS = ListOf(UNIT)


class AmountsOf(Slot[Amounts, object]):
    """`3 food, 2 awe`, or `0`."""

    def __init__(self, kinds: Name) -> None:
        self.kinds = kinds

    def read(self, text: str, state: object) -> Amounts:
        amounts: Counter[str] = Counter()
        for part in [] if text.lower() in ("0", "nothing") else text.split(","):
            number, _, kind = part.strip().partition(" ")
            if not kind or not re.fullmatch(r"[-+]?\d+", number):
                raise Misfit(f'"{part.strip()}" is not an amount, such as `3 food`.')
            amounts[self.kinds.read(kind, state)] += Number().read(number, state)
        return dict(+amounts)

    def completions(self, start: str, state: object) -> list[str]:
        return self.kinds.completions(start, state)

    def options(self, at: Cursor[object]) -> Iterable[Offer]:
        """Nothing at all is the price that is surest to be legal, and otherwise seldom meant."""
        return ["0", self.listed()] if self.overrides else [self.listed(), Number(0, 0)]

    def listed(
        self, number: Slot[int, State] | None = None, enough: Callable[[Cursor[State]], object] | None = None
    ) -> Offer:
        """As an option: one or more amounts, each kind once. `enough` finds the items so far with `amounts_so_far`."""
        kind = self.kinds.offering(self._kinds_left)
        return ListOf(Parts("N KIND", n=number or Number(1), kind=kind), counts=False, enough=enough)

    def amounts_so_far(self, at: Cursor[object]) -> Amounts:
        return self.read(", ".join(at.items) or "0", at.state)

    def _kinds_left(self, at: Cursor[object]) -> list[str]:
        named = self.amounts_so_far(at)
        return [kind for kind in self.kinds.completions("", at.state) if kind not in named]


AMOUNTS = AmountsOf(RESOURCE)
PRICE = AMOUNTS.as_override()


class _Piece(Slot[str, State]):
    most_words = 1

    def read(self, text: str, state: State) -> str:
        if not re.fullmatch(r"[rcf][1-9][0-9]{0,3}", text.lower()):
            raise Misfit(f'"{text}" is not a piece, such as r1, c1 or f1.')
        return text.lower()

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, [name for player in state.players for name in player.named()])

    def options(self, at: Cursor[State]) -> Iterable[Offer]:
        """Anybody's, the side's own first."""
        return [name for side in (side_at(at), *at.state.players, at.state.neutral) for name in side.named()]


PIECE = _Piece()


class _Side(Slot[Player, State]):
    """A player, or `neutral`."""

    most_words = PLAYER.most_words

    def read(self, text: str, state: State) -> Player:
        side: Player = state.neutral if text.lower() == NEUTRAL else PLAYER.read(text, state)
        return side

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, [*state.names, NEUTRAL])


SIDE = _Side()


def point_to_buying(text: str, state: State | None) -> None:
    """For text that names no building: raises Invalid if it names units."""
    try:
        named = UNITS.read(text, state)
    except Invalid:
        return
    raise Invalid(f"Units are bought, not built: `buy {counted(named)}`.")


class BuildingName(Slot[str, State | None]):
    """`food 2` or `center`. One typed without its level gets `level`, or stays without one."""

    most_words = 3

    def __init__(self, level: int = 0) -> None:
        self.level = level

    def read(self, text: str, state: State | None) -> str:
        typed, level = split_building(text) if len(text) < LONGEST_NAME else (text, 0)
        try:
            kind = resolve(typed, buildings(), "building", aliases={"trade route": "route", "artificial gate": "gate"})
        except UnknownName:
            point_to_buying(text, state)
            raise
        levelled = len(buildings()[kind].price) > 1
        if typed != text and not (levelled and level):
            raise Invalid("Levels start at 1." if levelled else f"The {kind} has no levels.")
        return f"{kind} {level or self.level}" if levelled and (level or self.level) else kind

    def completions(self, start: str, state: State | None) -> list[str]:
        return fitting(start, buildings())

    def options(self, at: Cursor[State | None]) -> Iterable[Offer]:
        kind = Name[object]("building", buildings())
        return [Parts("KIND [LEVEL]", kind=kind, level=Number().offering(self._levels))]

    def _levels(self, at: Cursor[object]) -> list[str]:
        """Those above the one that goes without saying."""
        highest = len(buildings()[at.given["kind"]].price)
        return [str(level) for level in range(self.level + 1, highest + 1) if highest > 1]


BUILDING, NEW_BUILDING = BuildingName(), BuildingName(level=1)


def known_names(state: State) -> list[str]:
    """Every card, technology, counselor and law that the table has named."""
    names = [*state.definitions, *(law.name for law in state.laws)]
    cards = state.cards
    names += [*named_in_book(state), *cards.market, *cards.counselors, *cards.events, *cards.failed_laws]
    names += [it.name for it in cards.missions] + [it.name for it in (*cards.announced, state.proposal) if it]
    names += [it.name for system in state.systems.values() for it in system.events]
    names += [player.ethnicity for player in state.players if player.ethnicity]
    names += [line.removeprefix("tech ") for line in state.prices if line.startswith("tech ")]
    for player in state.players:
        names += [*player.techs, *player.cards, *(counselor.name for counselor in player.counselors)]
    return sorted(set(names))


class OpenName(Slot[str, State]):
    """The name of something in the book that we lack. An unknown one is taken as typed.

    A prefix stands for a `printed` name. It stands for one of the table's only if it breaks off inside a word, since
    `lasers` may well be another card than `lasers ii`.
    """

    most_words = 8

    def __init__(
        self, kind: str, example: str, printed: Callable[[], Iterable[str]] = tuple, *, prefixes: bool = True
    ) -> None:
        self.kind, self.example, self.printed, self.prefixes = kind, example, printed, prefixes

    def read(self, text: str, state: State) -> str:
        name = text.strip("\"' ").lower()
        if not re.search(r"[^\W\d]", name) or re.search(r"[,=]|\bfor( [-+]?\d|$)", name) or len(name) > LONGEST_NAME:
            raise Misfit(f'"{text}" can\'t be a name.')
        printed, typed = list(self.printed()), known_names(state)
        if exact := spelt(name, (*printed, *typed)) or spelt(name.removeprefix("the "), (*printed, *typed)):
            return exact
        if direction.steers(name):
            raise Misfit(f'"{text}" can\'t be a name: {direction.UNFIT_FOR_A_NAME}.')
        start = fold(name)
        begun = [it for it in printed if fold(it).startswith(start)]
        begun += [it for it in typed if it.startswith(name) and it[len(name)].isalpha()]
        return resolve(name, begun, "name") if begun and self.prefixes and len(name) >= SHORTEST_PREFIX else name

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, [*self.printed(), *known_names(state)])

    def options(self, at: Cursor[State]) -> Iterable[Offer]:
        return [*self.completions("", at.state), self.new(at.state)]

    def new(self, state: State) -> Words[State]:
        """As an option: a name that the referee has yet to hear."""
        return Words(f"the name of a {self.kind}", unused(self.example, known_names(state)), self.most_words)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    taken = set(taken)
    return next(it for it in chain([name], (f"{name}{number}" for number in count(2))) if it not in taken)


CARD = OpenName("card", "relic")
COUNSELOR = OpenName("counselor", "old friend")
TECHNOLOGY = OpenName("technology", "lasers", lambda: TECHNOLOGIES)
EQUIPMENT = OpenName("piece of equipment", "gadget", printed_equipment)
LAW = OpenName("law", "tariffs", lambda: [SOVEREIGN, CHALLENGE])
ANY_NAME = OpenName("card", "relic", lambda: [*TECHNOLOGIES, *policies(), *governments(), *abilities()], prefixes=False)


_OF_A_SENTENCE = re.compile(
    r"(?<![\w-])(i(?= )|me|my|we|our|his|her|their|it|is|are|was|has|have|goes|go|gets|comes|joins|then|please"
    r"|(to|into|onto|on|from|for|off|with) (the|an?))(?![\w-])"
)


def note_new_name(
    play: Stern, name: str, others: Iterable[str] = (), *, quietly: bool = False, unlike: Container[str] = ()
) -> None:
    """Call it before the name enters the state. `others` are known too.

    `quietly`, it speaks only of a likely slip. It is no slip for the names `unlike` it, which the same line has.
    """
    known = [*known_names(play.state), *TECHNOLOGIES, *policies(), *governments(), *abilities(), CHALLENGE, *others]
    if name in known:
        return
    if _OF_A_SENTENCE.search(name):
        play.warn(f'"{name}" reads like a sentence, but all of it is taken as a new name. If it is none, `undo`.')
    elif near := near_misses(name, [it for it in known if abs(len(it) - len(name)) <= SLIP and it not in unlike]):
        play.warn(f'"{name}" is new to the referee. If you meant {joined(near, "or")}, `undo`.')
    elif not quietly:
        play.say(f'"{name}" is new to the referee.')
