"""Functions that wait for an event. Compulsory ones apply at once, and the others are put on offer."""

from collections.abc import Callable, Iterator

from referee.games.galactic_tableau.effects import Use, carry_out, pointless, unpayable
from referee.games.galactic_tableau.piles import Event
from referee.games.galactic_tableau.state import Galaxy, State

# Each `when`: the kind of event, whose it must be, and its words.
WHEN = {
    "you gain": ("gain", "own", "Whenever one of your functions gains you VPs"),
    "you build": ("build", "own", "Whenever you build another card"),
    "you lose": ("lose", "own", "Whenever you discard or give away cards of your hand"),
    "you end": ("end", "own", "At the end of your turn"),
    "opponent builds": ("build", "other", "Whenever an opponent builds"),
    "opponent slips": ("slip", "other", "Whenever an opponent slips a card"),
    "opponent researches": ("research", "other", "Whenever an opponent discards in a research"),
    "opponent ends": ("end", "other", "At the end of an opponent's turn"),
    "anyone builds": ("build", "any", "Whenever anyone, you too, builds another card"),
}

# Each `given`: its test, which gets the word after it, and its words.
GIVEN: dict[str, tuple[Callable[[Use, Event, str], object], str]] = {
    "": (lambda *_: True, ""),
    "type": (lambda use, event, kind: event.built and kind in use.state.card(event.built).types, " of type {}"),
    "named": (lambda use, event, _: event.built and event.built.name == use.built.named, " of that name"),
    "opponents-turn": (lambda use, *_: use.owner is not use.state.active, " on an opponent's turn"),
    "no-build": (lambda use, *_: not use.state.turn.built, " with no build in it"),
    "hand-at-least": (lambda use, _, count: use.owner.hand >= int(count), ", if you hold {} or more cards"),
    "hand-at-most": (lambda use, _, count: use.owner.hand <= int(count), ", if you hold {} or fewer cards"),
    "sold-at-least": (
        lambda use, _, count: len(use.state.turn.sold) >= int(count),
        " in which they sold {} or more cards",
    ),
    "sold-type": (
        lambda use, _, kind: any(kind in use.state.box[name].types for name in use.state.turn.sold),
        " in which they sold a {} card",
    ),
}


def _triggered(state: State, event: Event) -> Iterator[Use]:
    for owner in state.players:
        whose = ("any", "own" if owner is event.player else "other")
        for built in owner.tableau:
            for function in state.card(built).functions:
                if function.when and built is not event.built:  # a card never sees its own build
                    use = Use.of(state, owner, built, function, event.player)
                    kind, concerns, _ = WHEN[function.when]
                    condition, _, value = function.given.partition(" ")
                    if kind == event.kind and concerns in whose and GIVEN[condition][0](use, event, value):
                        yield use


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
