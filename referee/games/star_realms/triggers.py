"""When a base's primary ability and an ally ability happen, and which of them wait for `use`."""

from referee.games.star_realms.abilities import Ability, Source
from referee.games.star_realms.effects import ability
from referee.games.star_realms.state import InPlay, Realms, State, Timing


def start_bases(play: Realms) -> None:
    """At the start of a turn, once its player's discards are paid."""
    state = play.state
    if state.turn.bases_started or state.active.owes or state.winners:
        return
    state.turn.bases_started = True
    for card in state.active.in_play:
        if state.box[card.name].is_base and card.name not in state.turn.played:
            trigger(play, card, "primary")
    trigger_allies(play)


def trigger_allies(play: Realms) -> None:
    for card in play.state.active.in_play:
        if play.state.acts_as(card).ally and not card.ally_triggered and _has_ally(play.state, card):
            card.ally_triggered = True
            trigger(play, card, "ally")


def _has_ally(state: State, card: InPlay) -> bool:
    """Stealth Needle belongs to its own faction and to its model's."""
    faction = state.acts_as(card).faction
    return any(
        faction in (state.box[other.name].faction, state.acts_as(other).faction)
        or ability(state.box[other.name].primary).has("ally-to-all")
        for other in state.active.in_play
        if other is not card
    )


def trigger(play: Realms, card: InPlay, timing: Timing) -> None:
    """An ability with no question happens at once. Any other waits, whole, for `use`."""
    triggered = ability_of(play.state, card, timing)
    manual_draw = timing == "ally" and triggered.has("draw") and play.state.options.draws == "manual"
    if not (triggered.asks or manual_draw):
        triggered.resolve(play, source_of(play.state, card, timing))
    elif timing == "ally" and card.waiting == "primary":
        card.ally_next = True
    else:
        card.waiting = timing


def ability_of(state: State, card: InPlay, timing: Timing) -> Ability:
    return ability(state.acts_as(card).primary if timing == "primary" else state.acts_as(card).ally)


def source_of(state: State, card: InPlay, timing: Timing) -> Source:
    if timing == "ally":
        return Source(card, f"{card.label} (ally)", "allies")
    return Source(card, card.label, state.box[card.name].rule)
