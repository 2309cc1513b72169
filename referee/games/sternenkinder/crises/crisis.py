"""What every crisis declares, and its end."""

from collections.abc import Callable

from msgspec import Struct

from referee.games.sternenkinder.data.tables import CRISIS_LAWS
from referee.games.sternenkinder.model.state import Stern

Step = Callable[[Stern], None]


def _nothing(play: Stern) -> None:
    pass


class Crisis(Struct, frozen=True, kw_only=True):
    """What it does as it comes, and in the phase changes while it runs."""

    start: Step = _nothing
    enter_politics: Step = _nothing
    leave_politics: Step = _nothing
    enter_movement: Step = _nothing
    leave_end: Step = _nothing


def end_crisis(play: Stern, name: str, clear_away: Step = _nothing) -> None:
    """If it is running."""
    state = play.state
    if name in state.crisis:
        state.crisis.remove(name)
        state.laws = [law for law in state.laws if law.name != CRISIS_LAWS.get(name)]
        play.say(f"The crisis {name} is over.")
        clear_away(play)
