"""The one question that holds every player's optional triggers."""

from collections.abc import Iterator, Mapping
from typing import Any

from referee.engine.questions import Question
from referee.engine.verbs import parse
from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_tableau import using
from referee.games.galactic_tableau.aiming import can_aim
from referee.games.galactic_tableau.naming import copies_meant
from referee.games.galactic_tableau.resolving import cost_text, effect_text
from referee.games.galactic_tableau.state import Galaxy, State, Use
from referee.games.galactic_tableau.triggers import offers, withdraw_idle_offers
from referee.language.commands import Command
from referee.language.signature import Parts
from referee.language.slots import Slot


def _terms(use: Use) -> str:
    cost = cost_text(use.function).replace("the builder", use.player.name) or "free"
    return f"{use.title}: {cost} → {effect_text(use.function)}"


class Offers(Question[None]):
    """The offers are part of the state. Each answer ends the question, and `due` asks again while any are left."""

    anyone = True

    def __init__(self, state: State) -> None:
        super().__init__("", self._listing, "offers", optional=True)
        self.state = state

    def _listing(self) -> str:
        listed = offers(self.state)
        heading = "Take this offer?" if len(listed) == 1 else "Take these offers?"
        return "\n".join([heading, *(f"  {_terms(use)}" for use in listed)])

    def is_open(self, play: Galaxy) -> bool:
        withdraw_idle_offers(self.state)
        self.who = joined(self.players(play))
        return bool(self.who)

    def players(self, play: Galaxy) -> list[str]:
        return list(dict.fromkeys(use.owner.name for use in offers(self.state)))

    def takes(self, play: Galaxy, command: Command) -> bool:
        if command.verb == "use":
            return self._named(command) is not None
        return command.verb in ("yes", "no") or (command.verb == "end" and self.state.turn.phase == "end")

    def _of(self, speaker: str | None) -> list[Use]:
        return [use for use in offers(self.state) if speaker in (None, use.owner.name)]

    def _named(self, command: Command) -> tuple[Use, str | None] | None:
        """The first listed offer that a `use` names, with its target."""
        try:
            _, arguments = parse(using.verbs, command.arguments, self.state)
        except Invalid:  # it may yet be clear as the next player's action
            return None
        for use in self._of(command.speaker):
            if any(built is use.built for built in copies_meant(use.owner, arguments["card"])):
                return use, arguments.get("target")
        return None

    def hear(self, play: Galaxy, command: Command) -> bool:
        if command.verb == "use" and (named := self._named(command)):
            using.activate(play, *named)
            return True
        if command.arguments:
            raise Invalid(f"`{command.verb}` stands alone.")
        ends_own_turn = command.verb == "end" and command.speaker == self.state.turn.player
        listed = self._of(None if ends_own_turn and not command.seat else command.speaker)
        play.insist(listed, "offers", f"{command.speaker} has no offer.")
        if command.verb == "yes":
            _take(play, listed)
        else:
            _pass(play, listed)
        return True

    def declined(self, play: Galaxy) -> None:
        _pass(play, offers(self.state))

    def answers(self, play: Galaxy) -> Iterator[str]:
        listed = offers(self.state)
        owners = self.players(play)
        yield "yes"
        if len(owners) > 1:
            yield from (f"{name}: {answer}" for name in owners for answer in ("yes", "no"))
        if len(listed) > 1:
            yield from (f"{use.owner.name}: use {use.owner.label(use.built)}" for use in listed)

    def slots(self, play: Galaxy) -> Mapping[str, Slot[Any]]:
        card = using.SOURCE.offering(lambda at: [use.owner.label(use.built) for use in self._of(at.speaker)])
        return {"use": Parts("CARD[, TARGET]", card=card, target=using.target_among(offers))}

    def hint(self, play: Galaxy) -> str:
        first, *rest = offers(self.state)
        if not rest:
            return "`yes`"
        one_player = f"`{first.owner.name}: yes`, " if any(use.owner is not first.owner for use in rest) else ""
        return f"`yes` for all, {one_player}`use CARD` for one"


def _take(play: Galaxy, listed: list[Use]) -> None:
    for use in listed:
        withdraw_idle_offers(play.state)
        if use.built.offered and use.owner.owns(use.built) and can_aim(play, use):
            using.activate(play, use)
        else:
            use.built.offered = False
            play.say(f"{use.title} drops out: it can no longer be paid for, or would do nothing.")


def _pass(play: Galaxy, listed: list[Use]) -> None:
    for use in listed:
        use.built.offered = False
    play.say(f"Passed: {joined(use.title for use in listed)}.")
