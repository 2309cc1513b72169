"""Using a function: on your own turn, or because it is on offer."""

from collections.abc import Callable, Iterable, Iterator

from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.games.galactic_tableau.aiming import aimed, ask_target, targets_to_offer
from referee.games.galactic_tableau.effects import target_of
from referee.games.galactic_tableau.naming import Copy, Mention, choices, copies_meant, each_copy, find_copy, hinting
from referee.games.galactic_tableau.resolving import carry_out, pointless, unpayable
from referee.games.galactic_tableau.state import Galaxy, State, Use
from referee.games.galactic_tableau.triggers import follow_up, offers
from referee.language.cursor import Cursor
from referee.language.slots import Slot, Text

verbs = Verbs()


def _usable(state: State) -> list[str]:
    """The cards on offer, and those that the active player could start."""
    return [built.name for built in (*(use.built for use in offers(state)), *state.ready(state.active))]


class _Source(Copy):
    def read(self, text: str, state: State) -> Mention:
        with hinting(state, "A comma goes before a target, as in `use ark, 2`."):
            return super().read(text, state)


SOURCE = _Source(_usable)


def target_among(uses: Callable[[State], Iterable[Use]]) -> Slot[str, State]:
    """The TARGET of whichever of these is named as CARD. It is left as typed, since the card decides what it means."""

    def targets(at: Cursor[State]) -> Iterator[str]:
        for use in uses(at.state):
            if any(built is use.built for built in copies_meant(use.owner, at.given["card"])):
                yield from targets_to_offer(use, at)

    return Text[State]().offering(targets)


def _ready_uses(state: State) -> list[Use]:
    player = state.active
    return [Use.of(state, player, built, it) for built in state.ready(player) if (it := state.card(built).voluntary)]


def _lines(state: State) -> Iterator[str]:
    return (f"use {name}" for name in choices(state.active, state.ready(state.active)))


@verbs.add(
    "use CARD[, TARGET]",
    "starts a function of your tableau, or takes one offer",
    example="use ark, 2",
    candidates=_lines,
    card=SOURCE.offering(lambda at: each_copy(at.state.active, at.state.ready(at.state.active))),
    target=target_among(_ready_uses),
)
def use_card(play: Galaxy, card: Mention, target: str | None = None) -> None:
    state = play.state
    owner = state.player(play.speaker) if play.speaker else state.active
    text = f"It is {state.active.name}'s turn, and {owner.name} has no such offer."
    play.require(owner is state.active, "out-of-turn", text)
    built = find_copy(play, owner, card, lambda built: not built.slipped)
    function = state.card(built).voluntary
    if function is None:
        raise Refused(state.card(built).rule, f"{built.name} works by itself: it has no function to `use`.")
    play.require(not function.when, "offers", f"{built.name} is not on offer. The referee asks when it is.")
    activate(play, Use.of(state, owner, built, function), target)


def activate(play: Galaxy, use: Use, target: str | None = None) -> None:
    """Checks the function, aims it, resolves it completely, and then lets it trigger others."""
    name, lacking, idle = use.built.name, unpayable(use), pointless(use)
    play.require(not lacking, "slipping" if use.built.slipped else "costs", f"{name} can't be paid for: {lacking}.")
    play.require(not idle, "lower-limit", f"{name} would do nothing: {idle}.")
    ready: Use | None = use
    if target_of(use.function):
        ready = ask_target(play, use) if target is None else aimed(play, use, target)
    else:
        play.insist(target is None, use.source.rule, f"{name} takes no target.")
    use.built.offered = False
    if ready is None:
        play.say(f"{use.title} is not used after all.")
    else:
        follow_up(play, carry_out(play, ready))
