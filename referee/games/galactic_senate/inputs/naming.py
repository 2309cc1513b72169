"""Reading the names that the table has given to systems, planets, leaders and units."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count

from msgspec import Struct

from referee.engine.state import PLAYER_NAME
from referee.english import joined
from referee.errors import Invalid, Refused
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import STATION, UNIT_TYPES
from referee.games.galactic_senate.model.state import STOCKS, Player, Senate, State
from referee.language.cursor import Cursor
from referee.language.names import fitting, fold, near_misses, resolve, spelt
from referee.language.slots import LARGEST_NUMBER, ListOf, Misfit, Name, Number, Offer, Slot, T, Words

LONGEST_NAME = 24
ONE_WORD = "A name is one word: join several with hyphens."
_OWN_WORDS = "at to from via by for against none calm defs map rank fire ruler combat subdue colony outpost base "
OWN_WORDS = frozenset((*_OWN_WORDS.split(), "morale", "capital", "battle", *UNIT_TYPES, *STOCKS))
_UNIT_ID = re.compile(rf"({'|'.join(UNIT_TYPES)})(\d+)")


def kind_of(name: str, state: State) -> str | None:
    """What bears exactly this name, if anything does."""
    named = {
        "player": state.names,
        "system": state.systems,
        "planet": [planet.name for planet in state.planets],
        "leader": [leader.name for leader in state.leaders],
        "unit": [unit.name for unit in state.units],
    }
    return next((kind for kind, names in named.items() if spelt(name, names)), None)


class WrongKind(Invalid):
    """The exact name of something else."""


class Existing(Slot[T, State]):
    """A thing on the board. Names are distinct across the game, so another thing's is never read as a prefix."""

    def __init__(self, kind: str, things: Callable[[State], dict[str, T]], most_words: int = 1) -> None:
        self.kind, self.things, self.most_words = kind, things, most_words

    def read(self, text: str, state: State) -> T:
        things = self.things(state)
        if not spelt(text, things) and (other := kind_of(text, state)):
            raise WrongKind(f"{text} is a {other}, not a {self.kind}.")
        return things[resolve(text, things, self.kind)]

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, self.things(state))


class _Unit(Existing[Unit]):
    """`scout1`, or `station Terra`."""

    def read(self, text: str, state: State) -> Unit:
        first, *rest = text.split() or [""]
        if rest and STATION.startswith(fold(first)):
            planet = PLANET.read(" ".join(rest), state)
            if station := state.station(planet):
                return station
            raise Refused("stations", f"{planet.name} has no station.")
        typed = _UNIT_ID.fullmatch(fold(text))
        if typed and not spelt(text, self.things(state)):  # `scout1` never means `scout10`
            gone = typed[1] != STATION and 0 < int(typed[2][:9]) <= state.numbered.get(typed[1], 0)
            unknown = f'There is no unit "{text}". `show PLAYER` lists theirs.'
            raise Invalid(f"{text} has left the board." if gone else unknown)
        return super().read(text, state)


class Word(Slot[str, State]):
    """A name that may be new. It can be read outside a game too."""

    most_words = 1

    def __init__(self, kind: str, known: Callable[[State], Iterable[str]] = lambda _: ()) -> None:
        self.kind, self.known = kind, known

    def read(self, text: str, state: State | None) -> str:
        if " " in text:
            raise Misfit(f"A {self.kind} is named by one word. A hyphen joins several: {'-'.join(text.split())}.")
        if not is_a_name(text):
            raise Invalid(
                f'"{text}" can\'t name a {self.kind}: start with a letter, and use at most {LONGEST_NAME} letters, '
                "digits and hyphens."
            )
        return (state and spelt(text, self.known(state))) or text

    def completions(self, start: str, state: State | None) -> list[str]:
        return fitting(start, self.known(state)) if state else []

    def options(self, at: Cursor[State]) -> Iterable[Offer]:
        return old_or_new(self.kind, self.known(at.state), at.state)


class NumberAfterName(Number[State]):
    """A word in its place is most likely the rest of the name."""

    def read(self, text: str, state: State) -> int:
        if text[0].isalpha():
            raise Misfit(f'"{text.split()[0]}" is not a number. {ONE_WORD}')
        return super().read(text, state)


def is_a_name(text: str) -> bool:
    return bool(re.fullmatch(rf"[^\W\d_][\w'’\u0300-\u036f-]{{0,{LONGEST_NAME - 1}}}", text))


class Wanted(Struct, frozen=True):
    """One unit by its id, or any of a type."""

    type: str
    unit: Unit | None = None


class _Wanted(Slot[Wanted, State]):
    def read(self, text: str, state: State) -> Wanted:
        if " " in text or kind_of(text, state) or any(letter.isdigit() for letter in text):
            unit = UNIT.read(text, state)
            return Wanted(unit.type, unit)
        return Wanted(UNIT_TYPE.read(text, state))

    def completions(self, start: str, state: State) -> list[str]:
        return UNIT.completions(start, state) + fitting(start, dict.fromkeys(unit.type for unit in state.units))


def require_unused(play: Senate, name: str, kind: str) -> None:
    taken = kind_of(name, play.state)
    play.insist(not taken, "names", f"{name} is already a {taken}, so the {kind} needs another name.")
    own_word = fold(name) in OWN_WORDS or _UNIT_ID.fullmatch(fold(name))
    play.insist(not own_word, "names", f'"{name}" has its own meaning in a line, so the {kind} needs another name.')


def unused(stem: str, state: State, taken: Collection[str] = ()) -> str:
    """A free name for `moves` to offer, such as Outpost-A."""
    names = (f"{stem}-{letter * length}" for length in count(1) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return next(name for name in names if not kind_of(name, state) and not spelt(name, taken))


def old_or_new(
    kind: str, known: Iterable[str], state: State, taken: Collection[str] = (), example: str = ""
) -> list[Offer]:
    """The known names that aren't `taken`, or else a free one, and room to type another."""
    free = unused(example or kind.capitalize(), state, taken)
    folded = set(map(fold, taken))
    names = [name for name in known if fold(name) not in folded]
    return [*(names or [free]), Words(f"the name of a new {kind}", free, most_words=1)]


def near_names(name: str, known: Iterable[str]) -> list[str]:
    names = list(known)
    return list(dict.fromkeys([*near_misses(name, names), *fitting(name, names)][:3])) if names else []


def announce_new(play: Senate, name: str, kind: str, known: Iterable[str]) -> None:
    """Says that a name is new, and warns if it may be a slip for one that isn't."""
    if near := near_names(name, known):
        play.warn(f"{name} is a new {kind}. If you meant {joined(near, 'or')}, `undo`.")
    else:
        play.say(f"{name} is a new {kind}.")


def terrains(state: State) -> list[str]:
    return list(dict.fromkeys(["gaia", "fertile", *(planet.terrain for planet in state.planets if planet.terrain)]))


def _places(state: State) -> dict[str, str]:
    return {name: name for name in (*state.systems, *(planet.name for planet in state.planets))}


SIGNED = Number(-LARGEST_NUMBER)
PLAYER = Existing[Player]("player", lambda state: {it.name: it for it in state.players}, PLAYER_NAME.most_words)
SYSTEM = Existing[str]("system", lambda state: {name: name for name in state.systems})
PLANET = Existing[Planet]("planet", lambda state: {it.name: it for it in state.planets})
PLACE = Existing[str]("system or planet", _places)
LEADER = Existing[Leader]("leader", lambda state: {it.name: it for it in state.leaders})
UNIT = _Unit("unit", lambda state: {it.name: it for it in state.units}, 2)
UNIT_TYPE = Name("type of unit", UNIT_TYPES, aliases={"space station": STATION})
UNITS = ListOf(_Wanted())
NEW_UNITS = ListOf(UNIT_TYPE)
PLAYERS = ListOf(PLAYER, counts=False)
ANY_SYSTEM = Word("system", lambda state: state.systems)
