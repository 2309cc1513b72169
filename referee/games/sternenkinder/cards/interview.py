"""Asking, one field at a time, for what is in the book that we lack."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from referee.engine.questions import Choice
from referee.errors import Invalid
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import ACTIONS, RESOURCES, Amounts
from referee.games.sternenkinder.economy import technology
from referee.games.sternenkinder.effects.vocabulary import FORMS, Effect, effect
from referee.games.sternenkinder.galaxy import movement
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.turns import any_time, on_turn
from referee.games.sternenkinder.model.words import ACTION, AMOUNTS, RESOURCE, TECHNOLOGY
from referee.games.sternenkinder.rosters import entering as rosters
from referee.language.names import resolve
from referee.language.slots import ListOf, Name, Number, Slot, Text

T = TypeVar("T")
DONE = "nothing more"
COMMON_EFFECTS = ("income", "upkeep", "discount", "vp", "size", "votes", "actions", "move")


class _Field(Choice[T]):
    """Takes whatever its slot reads. The options are numbered, unless the `form` is to be shown instead."""

    anyone = True

    def numbered(self, play: Stern) -> list[str]:
        return super().numbered(play) if len(list(self.options())) > 1 else []

    def hint(self, play: Stern) -> str:
        return (self.form or super().hint(play)) + ("" if self.optional else ". `undo` takes the line back")


def _ask(
    play: Stern,
    text: str,
    slot: Slot[T],
    options: Iterable[str],
    form: str = "",
    rule: str = "defining",
    *,
    required: bool = False,
) -> T:
    """`no` gives up the line, since there may be no answer that the rules then allow."""
    settings: dict[str, Any] = {"optional": not required, "gives_way": False, "on_no": "The line is given up."}
    answer = play.ask(_Field(any_time(play).name, text, rule, slot, lambda: options, check=bool, form=form, **settings))
    return play.give_up() if answer is None else answer


class _Price(Slot[Amounts | int]):
    def read(self, text: str, state: Any) -> Amounts | int:
        return Number().read(text, state) if text.isdecimal() else AMOUNTS.read(text, state)


def ask_research_price(play: Stern, name: str) -> Amounts:
    text = f"What does {name} cost in research, as printed?"
    return {"research": _ask(play, text, Number(), ["3"], "A number, like `3`")}


def ask_price(play: Stern, what: str) -> Amounts:
    """It can't be declined, since the line may have spent an action by now."""
    text, form = f"What does {what} cost, as printed?", "Like `2`, or `2 awe, 1 food`"
    price = _ask(play, text, _Price(), ["2 awe"], form, required=True)
    if not isinstance(price, int):
        return price
    return {_ask(play, f"{price} of which resource?", RESOURCE, RESOURCES, required=True): price} if price else {}


def tech(play: Stern) -> None:
    player = on_turn(play, "economy")
    name = _ask(play, "Which technology?", TECHNOLOGY, ["basic drives"], "Its name, like `basic drives`")
    with play.speaking(player.name, forced=play.forced):
        technology.tech(play, name)


def move(play: Stern, piece: str) -> None:
    state, player = play.state, on_turn(play, "movement")
    ship = piece_of(play, player, piece)
    play.require(not ship.moved, "movement", f"{piece} has already moved this round.")
    near = movement.within_a_step(state, player, ship.at)
    text = f"Where does {piece} go from {ship.at}?"
    hexes = _ask(play, text, ListOf(HEX, counts=False), near, "A number, or the hexes that it passes", "movement")
    with play.speaking(player.name, forced=play.forced):
        if state.options.rosters:
            rosters.move(play, movement.move, piece, hexes)
        else:
            movement.move(play, piece, hexes)


def ask_yield(play: Stern, player: Player, label: str) -> list[str]:
    """Of a planet just found. Any other line leaves it empty."""

    def samples() -> list[str]:
        return ["food"] if play.state.at(label).kind == "unknown" else []

    text, form = f"What does the planet in {label} yield?", "Its symbols, like `2 food, 1 awe`"
    question = _Field(player.name, text, "exploring", movement.YIELD, samples, check=bool, form=form, optional=True)
    return play.ask(question) or []


class _Kind(Slot[str | Effect]):
    """A kind of effect, or a whole one."""

    def read(self, text: str, state: Any) -> str | Effect:
        try:
            return resolve(text, [*FORMS, DONE], "effect", aliases={"none": DONE})
        except Invalid:
            if " " not in text:
                raise
        return effect(text)


class _Part(Text):
    """One word of an effect, tried out in a sample of it."""

    def __init__(self, sample: str) -> None:
        super().__init__()
        self.sample = sample

    def read(self, text: str, state: Any) -> str:
        effect(self.sample.format(text))
        return text


def _field(play: Stern, kind: str, part: str) -> str:
    heading = f"{kind} ({FORMS[kind][1]})"
    if part == "N":
        return str(_ask(play, f"{heading}: how much?", Number(1 if kind == "trade" else -99, 99), ["1"], "Like `2`"))
    if part == "THING":
        return _ask(play, f"{heading}: of what?", _Part("exempt {}"), ["ship"], "Like `cruiser`, `ship` or `building`")
    if part == "NAME":
        return _ask(play, f"{heading}: which?", _Part("trait {}"), ["indoctrinated"], "Its name")
    if part == "KIND":
        return _ask(play, f"{heading}: of which kind?", ACTION, ACTIONS)
    if part == "RES":
        return _ask(play, f"{heading}: in which resource?", RESOURCE, RESOURCES)
    words: Sequence[str] = part.split("|")
    return _ask(play, f"{heading}: which?", Name("word", words), words)


def define(play: Stern, name: str) -> None:
    effects: list[Effect] = []
    while True:
        so_far = f" So far: {', '.join(it.text for it in effects)}." if effects else ""
        text = f"What {'else ' * bool(effects)}does {name} change for good?{so_far}"
        form = "A number, or another kind from `show effects`"
        kind = _ask(play, text, _Kind(), [*COMMON_EFFECTS, DONE], form)
        if kind == DONE:
            break
        if isinstance(kind, str):
            kind = effect(" ".join([kind, *(_field(play, kind, part) for part in FORMS[kind][0].split())]))
        effects.append(kind)
    cards.define(play, (name, effects))
