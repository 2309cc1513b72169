"""The steps that lend another action: a planet's, or as a bonus, a die's."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.engine.questions import Question
from referee.engine.state import clone
from referee.english import joined
from referee.games.tiny_epic_galaxies.actions import FACE_OF, Action, legal_lines, read_action
from referee.games.tiny_epic_galaxies.choices import choose_planet
from referee.games.tiny_epic_galaxies.components import FACES, MOVE
from referee.games.tiny_epic_galaxies.planet_actions import do_action, obstacle
from referee.games.tiny_epic_galaxies.resource_steps import unaffordable
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.short_forms import readings
from referee.games.tiny_epic_galaxies.state import Galaxies, Lead, Place, Player
from referee.games.tiny_epic_galaxies.steps import Actor, Step, Steps
from referee.language.commands import Command

steps = Steps()


def _copyable(actor: Actor) -> Iterator[str]:
    return (planet for planet in actor.state.row if not obstacle(actor, planet))


@steps.add(
    "copy",
    "do the action of another planet of the row",
    lambda actor, _: "" if any(_copyable(actor)) else "No other planet of the row has an action to do.",
    see="copying",
)
def copy(play: Galaxies, actor: Actor, step: Step) -> None:
    def why_not(planet: str) -> str:
        return obstacle(actor, planet) if planet in play.state.row else f"{planet} is not in the row."

    question = "Which planet's action is done?"
    if planet := choose_planet(play, actor.name, question, "copying", lambda: list(_copyable(actor)), why_not):
        do_action(play, actor, planet)


def _lender(actor: Actor, planet: str) -> Player:
    return next(opponent for opponent in actor.opponents if planet in opponent.colonies)


def _not_lent(actor: Actor, step: Step, planet: str) -> str:
    """Why that colony can't be borrowed, once its owner is paid."""
    if not any(planet in opponent.colonies for opponent in actor.opponents):
        return f"{planet} is no colony of an opponent."
    paid = replace(actor, state=clone(actor.state))
    paid.player.add(step.res, -1)
    _lender(paid, planet).add(step.res, 1)
    return unaffordable(actor, step.res, 1) or obstacle(paid, planet)


def _lent(actor: Actor, step: Step) -> Iterator[str]:
    return (planet for it in actor.opponents for planet in it.colonies if not _not_lent(actor, step, planet))


def _nothing_lent(actor: Actor, step: Step) -> str:
    if any(_lent(actor, step)):
        return ""
    return unaffordable(actor, step.res, 1) or "No opponent has a colony whose action could be done after paying."


@steps.add(
    "borrow RES", "give an opponent 1 {res} to do the action of one of their colonies", _nothing_lent, see="copying"
)
def borrow(play: Galaxies, actor: Actor, step: Step) -> None:
    planet = choose_planet(
        play,
        actor.name,
        f"Which opponent's colony is used, for 1 {step.res}?",
        "copying",
        lambda: list(_lent(actor, step)),
        lambda planet: _not_lent(actor, step, planet),
    )
    if planet:
        adjust(play, actor.player, step.res, -1)
        adjust(play, _lender(actor, planet), step.res, 1)
        do_action(play, actor, planet)


def _lines(actor: Actor, faces: Sequence[str]) -> Iterator[str]:
    return (line for face in faces for line in legal_lines(actor, face))


class Bonus(Question[Action]):
    """An action of one of those `faces`, typed as usual, that takes no die. Any other action gives it up."""

    forced = False

    def __init__(self, actor: Actor, text: str, faces: Sequence[str]) -> None:
        super().__init__(actor.name, f"Bonus from {actor.chain[-1]}: {text}.", "bonus", optional=True)
        self.actor, self.faces = actor, faces
        self.verbs = tuple(word for word, face in FACE_OF.items() if face in faces)

    def is_open(self, play: Galaxies) -> bool:
        return any(self.answers(play))

    def takes(self, play: Galaxies, command: Command) -> bool:
        return command.verb in self.verbs and command.speaker in (None, self.who)

    def hear(self, play: Galaxies, command: Command) -> bool:
        self.answer, self.forced = read_action(command.verb, command.arguments, play.state), command.forced
        return True

    def declined(self, play: Galaxies) -> None:
        play.say(f"{self.who} gives up the bonus from {self.actor.chain[-1]}.")

    def answers(self, play: Galaxies) -> Iterator[str]:
        return _lines(self.actor, self.faces)

    def with_verb(self, play: Galaxies, text: str) -> list[str]:
        return readings(play.state, text)

    def hint(self, play: Galaxies) -> str:
        return f"{joined((f'`{word}`' for word in self.verbs), 'or')} as usual, with no die"

    def take(self, play: Galaxies) -> Place | None:
        """Asks, and does the action. Returns where a moved ship has arrived."""
        if action := play.ask(self):
            with play.speaking(None, forced=self.forced):
                return action.do(play, self.actor)
        return None


@steps.add(
    "move-two",
    "move two different ships",
    lambda actor, _: "" if any(_lines(actor, [MOVE])) else f"No ship of {actor.name}'s can move.",
    see="bonus",
)
def move_two(play: Galaxies, actor: Actor, step: Step) -> None:
    if moved := Bonus(actor, "the first of two Moves", [MOVE]).take(play):
        Bonus(replace(actor, moved=moved), "a Move with another ship", [MOVE]).take(play)


def _earlier_faces(actor: Actor) -> list[str]:
    return [face for face in FACES if face in actor.state.turn.activated[:-1]]


def _nothing_to_repeat(actor: Actor, _: Step) -> str:
    if not (faces := _earlier_faces(actor)):
        return "No die was activated before this one."
    return "" if any(_lines(actor, faces)) else f"{actor.name} has no use for {joined(faces, 'or')} now."


@steps.add("repeat", "repeat the action of a die activated earlier this turn", _nothing_to_repeat, see="bonus")
def repeat(play: Galaxies, actor: Actor, step: Step) -> None:
    faces = _earlier_faces(actor)
    Bonus(actor, f"repeat {joined(faces, 'or')}", faces).take(play)


@steps.add("any-action", "do any face's action, which each opponent may follow for free", see="bonus")
def any_action(play: Galaxies, actor: Actor, step: Step) -> None:
    bonus = Bonus(actor, "any face's action", FACES)
    bonus.take(play)
    if bonus.answer and not play.state.is_solo:
        play.state.turn.leads.append(Lead(actor.name, bonus.answer.face, free=True))
