"""What the whole game declares to the core."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from referee.engine.deferred import Deferred
from referee.engine.game import Game
from referee.engine.paths import Paths
from referee.engine.questions import Question
from referee.engine.seats import Sender
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.games.galactic_senate import defining, restoring
from referee.games.galactic_senate.board import galaxy, settling
from referee.games.galactic_senate.diplomacy import intel, relations, trade
from referee.games.galactic_senate.economy import (
    civilian,
    colony_sheet,
    empire,
    gains_and_losses,
    production,
    research,
    scrapping,
    upgrades,
)
from referee.games.galactic_senate.inputs.gap_questions import Define
from referee.games.galactic_senate.military import attack_rolls, invasion, movement, space_battles, transports
from referee.games.galactic_senate.model.options import LedgerOptions, Options
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import GAME_ID
from referee.games.galactic_senate.model.state import MOST_PLAYERS, PHASES, Player, Senate, State
from referee.games.galactic_senate.rounds import chits, leaving, pace, phase_order
from referee.games.galactic_senate.senate import achievements, ballots, meetings
from referee.games.galactic_senate.views import advice, guidance, overviews, public_figures, spoken_names

if TYPE_CHECKING:
    from referee.engine.story import Storyteller

_CHAPTERS = (
    phase_order, chits, pace, defining, galaxy, settling, gains_and_losses, civilian, colony_sheet, scrapping,
    production, relations, trade, intel, research, movement, transports, space_battles, attack_rolls, invasion, empire,
    upgrades, meetings, achievements, ballots,
)  # fmt: skip


@Deferred
def _path_groups() -> Sequence[Paths]:
    from referee.games.galactic_senate.paths import setters, values

    return values.paths, setters.setters


@Deferred
def _calculators() -> Sequence[Calculator]:
    from referee.games.galactic_senate.calculators import CALCULATORS

    return CALCULATORS


class WholeGame(Game[State]):
    id = GAME_ID
    title = "Galactic Senate"
    seats = range(2, MOST_PLAYERS + 1)
    state_type = State
    options: type[LedgerOptions] = Options
    verbs = tuple(verb for chapter in _CHAPTERS for verb in chapter.verbs)
    path_groups: Sequence[Paths] = _path_groups
    calculators = _calculators
    phases: Sequence[str] = PHASES[1:-1]
    rules_of_timing = (*Game.rules_of_timing, "turn", "chits", "pace")
    sent_by = Sender.SPEAKER
    rules_of_ownership = (*Game.rules_of_ownership, "ownership", "chits")
    corrections = ("set", "define")
    rare_verbs: Sequence[str] = ("grow", "reassign", "miniaturize", "embark", "land", "invade", "join")
    words_free_as_names = rare_verbs
    later_fields = ("leaders", "told")
    hints = {
        "colonise": "It is spelt `colonize` here.",
        "explore": "A system is explored when a ship stops there: `move`. Add what it shows with `link`.",
        "retreat": "The sheet has no retreat rule: `cease`, then `set SHIP.at SYSTEM`.",
    }

    due = staticmethod(phase_order.due)
    restore = staticmethod(restoring.restore)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)
    definable = (defining.FIGURES,)
    introduce = staticmethod(guidance.introduction)
    chances = staticmethod(advice.chances)
    advice = staticmethod(advice.advice)
    scores = staticmethod(guidance.scores)
    shorter_scores = staticmethod(guidance.shorter_scores)
    standing = staticmethod(guidance.standing)
    guide = staticmethod(guidance.guide)
    outlook = staticmethod(overviews.outlook)
    main_verbs = staticmethod(guidance.main_verbs)
    figures = staticmethod(public_figures.figures)
    other_names = staticmethod(spoken_names.other_names)
    facts_about = staticmethod(spoken_names.facts_about)
    things = staticmethod(overviews.things)
    show = staticmethod(overviews.show)
    show_to = staticmethod(overviews.show)

    def set_up(self, names: list[str], options: Options) -> State:
        return State(players=[Player(name) for name in names], options=options)

    def turn(self, state: State) -> str:
        return state.turn

    def awaited(self, state: State) -> Sequence[str]:
        if state.phase == "setup" and state.homeless:
            return state.homeless
        return pace.awaited(state) if state.is_brisk or state.battle else super().awaited(state)

    def cut_short(self, state: State, done: Sequence[str]) -> Sequence[str]:
        if state.is_brisk or state.battle:
            return ()
        acting = state.not_done if state.phase == "civilian" else state.acting
        return [name for name in acting if name not in done]

    def stops_short(self, state: State, ended: str, target: str, speaker: str | None) -> bool:
        return state.is_brisk and pace.stops_short(state, ended, target, speaker)

    def before(self, play: Senate, verb: Verb) -> None:
        if play.state.is_brisk and verb.kind == "action":
            pace.before(play, verb)

    def after(self, play: Senate, verb: Verb) -> None:
        if play.state.is_brisk and verb.kind == "action":
            pace.after(play, verb)

    def phase(self, state: State) -> str:
        return state.called(state.phase)

    def winners(self, state: State) -> list[str]:
        return state.winners

    def storyteller(self) -> "Storyteller[State]":
        from referee.games.galactic_senate.views.story import SenateStory

        return SenateStory()

    def main_figures(self, state: State) -> dict[str, str]:
        return {f"PLAYER.{it.lower()}": it for it in ("GA", "CR", "RP", "LP", "Intel", "Votes")}

    def owner(self, state: State, named: Sequence[Any]) -> str | None:
        return next((it.owner for it in named if isinstance(it, Planet | Unit | Leader)), super().owner(state, named))

    def goal(self, state: State) -> int | None:
        return state.options.goal

    def holds_line(self, question: Question[Any]) -> bool:
        return isinstance(question, Define)
