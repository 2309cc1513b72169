"""Events, which act as they enter the trade row."""

from referee.games.star_realms import market
from referee.games.star_realms.abilities import Source, asks, resolve
from referee.games.star_realms.grammar import Ability, abilities
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import InPlay, Player, Realms, State


def parts_for(state: State, event: str, *, is_active: bool) -> list[Ability]:
    """What the event does to the player on turn, or to each of the others."""
    found = []
    for ability in abilities(state.box[event].primary):
        left_out = ability.under("others" if is_active else "active")[0]
        found += [] if left_out else [ability]
    return found


def turn_up(play: Realms, event: str) -> None:
    state = play.state
    if state.is_at_the_start and not state.in_app:
        play.instruct(f"By our ruling {event} doesn't act in the opening row: replace it, and shuffle it back in.")
        return
    note(play, What.REVEALED, state.active, event, "events")
    play.instruct(f"{event} happens. Then put it {market.put_on_scrap_heap(state, event)}, and refill the row.")
    for player in (it for it in state.seated_from(state.turn.player) if not state.is_out(it)):
        parts = parts_for(state, event, is_active=player is state.active)
        if state.in_app and player is not state.active and any(asks(state, it) or it.has("draw") for it in parts):
            player.events.append(event)
            play.say(f"{player.name}'s part of {event} waits for their turn.")
        else:
            _resolve(play, player, event, parts)


def next_one_asks(state: State) -> bool:
    return any(asks(state, it) for it in parts_for(state, state.active.events[0], is_active=False))


def resolve_next(play: Realms) -> None:
    """The oldest of the events that have waited for this turn."""
    player = play.state.active
    event = player.events.pop(0)
    _resolve(play, player, event, parts_for(play.state, event, is_active=False))


def _resolve(play: Realms, player: Player, event: str, parts: list[Ability]) -> None:
    for ability in parts:
        resolve(play, Source(InPlay(event), player, event, play.state.box[event].rule), ability)
