"""Functions that wait for an event. Compulsory ones apply at once, and the others are put on offer."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from referee.games.galactic_tableau.cards import MOST, TYPES
from referee.games.galactic_tableau.piles import Event
from referee.games.galactic_tableau.resolving import carry_out, pointless, unpayable
from referee.games.galactic_tableau.state import Galaxy, State, Use
from referee.language.effects import Vocabulary
from referee.language.slots import Name, Number


class When(NamedTuple):
    """The `kind` of event, and `whose` it must be as the card's owner sees it."""

    kind: str
    whose: Literal["own", "other", "any"]
    words: str


WHEN = {
    "you gain": When("gain", "own", "Whenever one of your functions gains you VPs"),
    "you build": When("build", "own", "Whenever you build another card"),
    "you lose": When("lose", "own", "Whenever you discard or give away cards of your hand"),
    "you end": When("end", "own", "At the end of your turn"),
    "opponent builds": When("build", "other", "Whenever an opponent builds"),
    "opponent slips": When("slip", "other", "Whenever an opponent slips a card"),
    "opponent researches": When("research", "other", "Whenever an opponent discards in a research"),
    "opponent ends": When("end", "other", "At the end of an opponent's turn"),
    "anyone builds": When("build", "any", "Whenever anyone, you too, builds another card"),
}

# The conditions. Each gets the use and the event, and then its arguments by name.
Holds = Callable[..., object]
GIVEN = Vocabulary[Holds](
    "condition", {"n": Number(0, MOST), "type": Name("type", TYPES)}, hint="`? function words` explains."
)
GIVEN.declare(
    "type TYPE", " of type {type}", lambda use, event, type: event.built and type in use.state.card(event.built).types
)
GIVEN.declare("named", " of that name", lambda use, event: event.built and event.built.name == use.built.named)
GIVEN.declare("opponents-turn", " on an opponent's turn", lambda use, _: use.owner is not use.state.active)
GIVEN.declare("no-build", " with no build in it", lambda use, _: not use.state.turn.built)
GIVEN.declare("hand-at-least N", ", if you hold {n} or more cards", lambda use, _, n: use.owner.hand >= n)
GIVEN.declare("hand-at-most N", ", if you hold {n} or fewer cards", lambda use, _, n: use.owner.hand <= n)
GIVEN.declare(
    "sold-at-least N", " in which they sold {n} or more cards", lambda use, _, n: len(use.state.turn.sold) >= n
)
GIVEN.declare(
    "sold-type TYPE",
    " in which they sold a {type} card",
    lambda use, _, type: any(type in use.state.box[name].types for name in use.state.turn.sold),
)


def _triggered(state: State, event: Event) -> Iterator[Use]:
    """A card never sees its own build."""
    for owner in state.playing:
        for built in owner.tableau:
            for function in state.card(built).functions:
                use = Use.of(state, owner, built, function, event.player)
                if function.when and built is not event.built and _waits_for(use, event):
                    yield use


def _waits_for(use: Use, event: Event) -> bool:
    when = WHEN[use.function.when]
    whose = "own" if use.owner is event.player else "other"
    if when.kind != event.kind or when.whose not in (whose, "any"):
        return False
    if not use.function.given:
        return True
    condition = GIVEN.read(use.function.given)
    return bool(condition.does(use, event, **condition.arguments))


def _priority(use: Use) -> tuple[int, int]:
    """By seat from the active player, then by card number."""
    return [player.name for player in use.state.clockwise].index(use.owner.name), use.source.number


def follow_up(play: Galaxy, events: list[Event]) -> None:
    """Tests every condition once, applies the compulsory functions with those that they trigger, and makes offers."""
    compulsory: list[Use] = []
    while True:
        for use in [use for event in events for use in _triggered(play.state, event)]:
            if use.function.must:
                compulsory.append(use)
            else:
                use.built.offered = True
        if not compulsory:
            break
        compulsory.sort(key=_priority)
        events = carry_out(play, compulsory.pop(0))
    withdraw_idle_offers(play.state)


def offers(state: State) -> list[Use]:
    """In the order in which they are listed."""
    found = (
        Use.of(state, owner, built, function)
        for owner in state.playing
        for built in owner.tableau
        if built.offered and (function := state.card(built).voluntary)
    )
    return sorted(found, key=_priority)


def withdraw_idle_offers(state: State) -> None:
    """An offer that can't be paid for, or would do nothing, drops out."""
    for use in offers(state):
        use.built.offered = not (unpayable(use) or pointless(use))
