"""Gunhae Lee's tableau game of 80 cards, for two to four players."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from referee.blocks import Block
from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.engine.questions import Question
from referee.games.galactic_tableau import actions, defining, leaving, scoring, turn, using, views
from referee.games.galactic_tableau.advice import advice
from referee.games.galactic_tableau.cards import GAME_ID
from referee.games.galactic_tableau.paths import paths
from referee.games.galactic_tableau.restoring import restore
from referee.games.galactic_tableau.state import Options, Player, State, Turn
from referee.games.galactic_tableau.sums import PAY, SCORE
from referee.games.galactic_tableau.wording import card_entries

if TYPE_CHECKING:
    from referee.engine.story import Storyteller

DEALT = 5


class GalacticTableau(Game[State]):
    id = GAME_ID
    title = views.TITLE
    seats = range(2, 5)
    state_type = State
    options = Options
    verbs = (*actions.verbs, *using.verbs, *turn.verbs, *defining.verbs)
    path_groups = (paths, option_paths(Options, {"prices": "prices", "vp": "vp-secret"}))
    calculators = (PAY, SCORE)
    definable = (defining.FORM,)
    rules_of_counting = leaving.RULES_OF_COUNTING
    adjusters = leaving.ADJUSTERS
    player_keys = ("player", "complete")
    hints = {
        "draw": "Nobody types a draw: the referee counts them. The turn's action that draws is `research`.",
        "discard": "Nobody types a discard: the referee counts them, and says when one is due.",
        "play": "A card is played by building it: `build CARD sell CARDS`.",
        "slip": "`use CARD` slips a card for its function.",
        "unslip": "Cards recover as a turn starts. If the referee asks which, answer `choose CARD, CARD, CARD`.",
        "pass": "`no` passes the offers, and `end` ends the turn.",
    }

    due = staticmethod(turn.carry_on)
    restore = staticmethod(restore)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)
    counters = staticmethod(leaving.counters)
    winners = staticmethod(scoring.winners)
    introduce = staticmethod(views.introduction)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    entries = staticmethod(card_entries)

    def set_up(self, names: list[str], options: Options) -> State:
        players = [Player(name, hand=DEALT, vp=seat) for seat, name in enumerate(names, 1)]
        return State(players=players, options=options, turn=Turn(names[0]))

    def turn(self, state: State) -> str:
        return state.turn.player

    def active(self, state: State, question: Question[Any] | None) -> str:
        """Offers to others don't take the turn away."""
        return state.turn.player

    def phase(self, state: State) -> str:
        return state.turn.phase

    def storyteller(self) -> "Storyteller[State]":
        from referee.games.galactic_tableau.story import TableauStory

        return TableauStory()

    def main_figures(self, state: State) -> dict[str, str]:
        points = {"PLAYER.score": "Score", "PLAYER.vp": "VP pile"}
        return points | {"PLAYER.built": "Built", "PLAYER.hand": "Hand", "budget": "Budget"}

    def shortcuts(self, state: State, player: str) -> list[str]:
        """No build is among them: the referee doesn't know the hand."""
        uses = (line for verb in using.verbs if verb.candidates for line in verb.candidates(state))
        return ["research", *uses, "end"]

    def other_names(self, state: State) -> dict[str, Sequence[str]]:
        return {name: card.aliases for name, card in state.box.items() if card.aliases}

    def hopes(self, state: State) -> list[str]:
        from referee.games.galactic_tableau.odds import hopes

        return hopes(state)

    def chance_of(self, state: State, player: str, hoped: Mapping[str, int | None]) -> list[Block]:
        from referee.games.galactic_tableau.odds import chance_of

        return chance_of(state, player, hoped)

    def things(self, state: State) -> list[str]:
        return [*state.names, views.PRICE_LIST, *state.box]


GAME = GalacticTableau()
