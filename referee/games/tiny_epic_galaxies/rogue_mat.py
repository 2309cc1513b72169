"""The Rogue Galaxy's mat: asking for the figures that we lack, correcting them, and showing them."""

from collections.abc import Mapping
from typing import Any

from referee.blocks import Block, Grid, Line
from referee.engine.paths import Paths
from referee.engine.questions import Choice, Question
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.options import DICE_BY_LEVEL, MAT, VP_BY_LEVEL, ByLevel
from referee.games.tiny_epic_galaxies.rogue_actions import WORDS, action_text, colony_action, mats
from referee.games.tiny_epic_galaxies.state import Galaxies, State
from referee.language.commands import Command
from referee.language.cursor import Cursor
from referee.language.effects import list_of, written
from referee.language.slots import Offer, Slot

paths = Paths()


class _Column(Question[str]):
    """A column of the mat. It has no sample answer, which would be a figure of our invention."""

    verbs = ("choose",)

    def __init__(self, who: str, text: str, slot: ByLevel) -> None:
        super().__init__(who, text, "rogue-mat")
        self.slot = slot

    def hear(self, play: Galaxies, command: Command) -> bool:
        self.answer = self.slot.read(command.arguments, play.state)
        return True

    def answers(self, play: Galaxies) -> list[str]:
        return []

    def slots(self, play: Galaxies) -> Mapping[str, Slot[Any]]:
        return {"choose": self.slot}

    def hint(self, play: Galaxies) -> str:
        return "One number for each level, with spaces between them"


def is_unknown(state: State) -> bool:
    options = state.options
    return not (options.rogue_mat and options.rogue_dice and state.rogue_chart)


def ask_for_mat(play: Galaxies) -> None:
    """The first thing that is still unknown."""
    options, who = play.state.options, play.state.soloist.name
    if not options.rogue_mat:
        options.rogue_mat = play.ask(Choice(who, "Which Rogue Galaxy do you play against?", "rogue-mat", MAT, mats))
    elif not options.rogue_dice:
        text = "We lack that mat's chart. How many dice does each level before the skull show, from the first?"
        options.rogue_dice = play.ask(_Column(who, text, DICE_BY_LEVEL))
    else:
        levels = len(options.rogue_dice.split())
        text = f"And how many VP does each of those {levels} levels show?"
        options.rogue_vp = play.ask(_Column(who, text, VP_BY_LEVEL.of_length(levels)))
        play.say("`keep NAME` saves the mat for later games.")


class _Action(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        if not (steps := WORDS.read_list(text)):
            raise Invalid("An action needs a step. `? rogue-actions` lists them.")
        return written(steps)

    def options(self, at: Cursor[object]) -> list[Offer]:
        return [list_of(WORDS.values())]


ACTION = _Action()
paths.value(
    "rogue-action",
    "the Rogue's Colony action at its present level",
    "rogue-actions",
    lambda state: colony_action(state, state.rogue.level) if state.is_solo else "",
)


@paths.setter("rogue-action", ACTION)
def set_action(play: Galaxies, action: str) -> None:
    play.insist(play.state.is_solo, "solo", "This game has no Rogue Galaxy.")
    play.state.rogue_actions[play.state.rogue.level] = action


def mat_view(state: State) -> list[Block]:
    if is_unknown(state):
        return []
    name = state.options.rogue_mat or ""
    rows = [
        (level, it.dice, it.vp, action_text(colony_action(state, level)) or "unknown")
        for level, it in enumerate(state.rogue_chart, 1)
    ]
    return [
        Line(f"{name} ({mats()[name].difficulty})", "heading"),
        Grid(rows, ("Level", "Dice", "VP", "Colony action")),
        Line("Then comes the skull. The actions are unconfirmed; `set rogue-action …` corrects this level's.", "quiet"),
    ]
