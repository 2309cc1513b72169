"""Turning a tile over."""

from collections.abc import Iterable

from referee.engine.questions import Choice, numbered_dice
from referee.english import counted
from referee.errors import Invalid
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.questions import Field
from referee.games.sternenkinder.model.records import Drawing
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import FINDS, NEUTRAL, PLANETS
from referee.games.sternenkinder.model.words import RESOURCE
from referee.language.names import resolve
from referee.language.signature import Parts
from referee.language.slots import ListOf, Offer, Slot

YIELD = ListOf(RESOURCE, may_be_empty=True)
Find = tuple[str, list[str]]


class _Find(Slot[Find, State]):
    """`nebula`, or `planet, 2 food, 1 awe`."""

    def read(self, text: str, state: State) -> Find:
        typed, _, rest = text.replace("planet ", "planet, ").partition(",")
        kind = resolve(typed.strip(), FINDS, "kind of system", aliases={"asteroid field": "asteroids"})
        if kind != "planet" and rest.strip():
            raise Invalid("Only a planet has a yield.")
        return kind, YIELD.read(rest, state)

    def options(self, at: At) -> Iterable[Offer]:
        return [*FINDS, Parts("planet, YIELDS", yields=ListOf(RESOURCE))]


class _Exploring(Choice[Find]):
    def hint(self, play: Stern) -> str:
        return "A number or a name, or like `planet, 2 food, 1 awe`"


def explore(play: Stern, player: Player, label: str) -> None:
    """Turns a tile over. A `set` that does so while a question is open has the last word."""
    state = play.state

    def face_down() -> bool:
        return state.at(label).kind == "unknown"

    def kinds() -> tuple[str, ...]:
        return FINDS if face_down() else ()

    find = play.ask(_Exploring(player.name, f"What is {label}?", "exploring", _Find(), kinds, check=bool))
    if not find:
        return
    kind, yields = _spaced_out(play, player, label, find)
    if kind == "planet" and not yields:
        yields = _ask_yield(play, player, label)
    if not face_down():
        return
    system = state.chart(label)
    system.kind, system.yields, state.last_explorer = kind, yields, player.name
    play.say(f"{label}: {kind}, yielding {counted(yields)}." if yields else f"{label}: {kind}.")
    if kind == "planet" and not yields:
        play.warn(f"It yields nothing so far: `set {label}.yield 2 food, 1 awe` enters its resources.")
    state.cards.drawing = Drawing(player.name, label) if kind != "planet" else None
    if kind not in ("planet", "anomaly", "supernova"):
        play.instruct(
            f"Draw an event card for the {kind}. `gain`, `pay`, `card` and `mission` enter it for {player.name}."
        )


def brave(play: Stern, player: Player, label: str) -> None:
    """A dangerous system gives an event card to everyone who enters it."""
    play.instruct(f"Draw an event card for the {play.state.at(label).kind} in {label}.")
    if player.name != NEUTRAL:
        play.state.cards.drawing = Drawing(player.name)


def _spaced_out(play: Stern, player: Player, label: str, find: Find) -> Find:
    """Planets are never neighbors. One that would be waits for the player's next find that has room."""
    kind, yields = find
    crowded = any(play.state.at(near).kind in PLANETS for near in play.state.neighbors(label))
    if kind == "planet" and crowded:
        text = "Planets can't be neighbors. Roll: 1-3 makes it a nebula, 4-6 asteroids."
        (die,) = play.ask(numbered_dice(player.name, text, "finding-planets", 1)) or [1]
        player.planets_aside.append(yields)
        kind = "nebula" if die <= 3 else "asteroids"
        play.instruct(f"Lay {kind} there, and keep the planet for your next find that has room for it.")
        return kind, []
    if player.planets_aside and not crowded:
        if kind == "planet":
            player.planets_aside.append(yields)
        play.instruct("Swap that tile for the planet that you set aside.")
        return "planet", player.planets_aside.pop(0)
    return find


def _ask_yield(play: Stern, player: Player, label: str) -> list[str]:
    """Of a planet just found. Any other line leaves it empty."""

    def samples() -> list[str]:
        return ["food"] if play.state.at(label).kind == "unknown" else []

    text, form = f"What does the planet in {label} yield?", "Its symbols, like `2 food, 1 awe`"
    question = Field(player.name, text, "exploring", YIELD, samples, check=bool, form=form, optional=True)
    return play.ask(question) or []
