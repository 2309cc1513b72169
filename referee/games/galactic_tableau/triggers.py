"""Functions that wait for an event. Compulsory ones apply at once, and the others are put on offer."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from referee.games.galactic_tableau.piles import Event
from referee.games.galactic_tableau.resolving import carry_out, pointless, unpayable
from referee.games.galactic_tableau.state import Galaxy, State, Use


class When(NamedTuple):
    """The `kind` of event, and `whose` it must be as the card's owner sees it."""

    kind: str
    whose: Literal["own", "other", "any"]
    words: str


class Given(NamedTuple):
    """A condition. `holds` also gets the word after it, such as the type."""

    holds: Callable[[Use, Event, str], object]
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
GIVEN = {
    "": Given(lambda *_: True, ""),
    "type": Given(lambda use, event, kind: event.built and kind in use.state.card(event.built).types, " of type {}"),
    "named": Given(lambda use, event, _: event.built and event.built.name == use.built.named, " of that name"),
    "opponents-turn": Given(lambda use, *_: use.owner is not use.state.active, " on an opponent's turn"),
    "no-build": Given(lambda use, *_: not use.state.turn.built, " with no build in it"),
    "hand-at-least": Given(lambda use, _, count: use.owner.hand >= int(count), ", if you hold {} or more cards"),
    "hand-at-most": Given(lambda use, _, count: use.owner.hand <= int(count), ", if you hold {} or fewer cards"),
    "sold-at-least": Given(
        lambda use, _, count: len(use.state.turn.sold) >= int(count),
        " in which they sold {} or more cards",
    ),
    "sold-type": Given(
        lambda use, _, kind: any(kind in use.state.box[name].types for name in use.state.turn.sold),
        " in which they sold a {} card",
    ),
}


def _triggered(state: State, event: Event) -> Iterator[Use]:
    """A card never sees its own build."""
    for owner in state.players:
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
    condition, _, value = use.function.given.partition(" ")
    return bool(GIVEN[condition].holds(use, event, value))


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
        for owner in state.players
        for built in owner.tableau
        if built.offered and (function := state.card(built).voluntary)
    )
    return sorted(found, key=_priority)


def withdraw_idle_offers(state: State) -> None:
    """An offer that can't be paid for, or would do nothing, drops out."""
    for use in offers(state):
        use.built.offered = not (unpayable(use) or pointless(use))
