"""Morale and unrest checks. The sheet lacks the unrest table, so the table rolls and reports."""

from referee.engine.play import change
from referee.games.galactic_senate.actions import require_own_colony
from referee.games.galactic_senate.inputs.offers import OWN_COLONY, At
from referee.games.galactic_senate.inputs.questions import OpenChoice
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.names import fold
from referee.language.signature import Phrase
from referee.language.slots import Number, Offer, Slot

Unrest = tuple[Planet | None, int]


class _Unrest(Slot[Unrest, State]):
    _LOSS = Phrase("COLONY N", lambda colony, n: (colony, n), colony=OWN_COLONY, n=Number())

    def read(self, text: str, state: State) -> Unrest:
        return (None, 0) if "calm".startswith(fold(text)) else self._LOSS.read(text, state)

    def options(self, at: At) -> list[Offer]:
        return ["calm", self._LOSS]


def unrest_check(play: Senate, player: Player, cause: str) -> None:
    def check(outcome: Unrest) -> None:
        if outcome[0]:
            require_own_colony(play, player, outcome[0], "gap-unrest")

    def options() -> list[str]:
        return ["calm", *(f"{it.name} 1" for it in play.state.colonies_of(player.name))]

    text = f"Make an unrest check for {cause}. What comes of it?"
    form = "`calm`, or `COLONY N` if it loses N morale"
    question = OpenChoice[Unrest](
        player.name, text, "gap-unrest", _Unrest(), options, check=check, form=form, topic="unrest"
    )
    planet, lost = play.ask(question) or (None, 0)
    if planet:
        shift_morale(play, planet, -lost)
    else:
        play.say(f"{player.name}'s colonies stay calm.")


def shift_morale(play: Senate, planet: Planet, steps: int) -> None:
    play.say(f"{change(f'{planet.name}: morale', planet.morale, planet.morale + steps)}.")
    planet.morale += steps
