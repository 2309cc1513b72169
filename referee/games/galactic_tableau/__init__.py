"""Gunhae Lee's tableau game of 80 cards, for two to four players."""

from typing import Any

from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.engine.questions import Question
from referee.engine.restoring import all_known, known, sound
from referee.games.galactic_tableau import actions, defining, scoring, turn, using, views
from referee.games.galactic_tableau.advice import advice
from referee.games.galactic_tableau.cards import GAME_ID
from referee.games.galactic_tableau.paths import paths
from referee.games.galactic_tableau.state import Built, Options, Player, State, Turn
from referee.games.galactic_tableau.sums import PAY, SCORE
from referee.games.galactic_tableau.wording import card_entries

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
    hints = {
        "draw": "Nobody types a draw: the referee counts them. The turn's action that draws is `research`.",
        "discard": "Nobody types a discard: the referee counts them, and says when one is due.",
        "play": "A card is played by building it: `build CARD sell CARDS`.",
        "slip": "`use CARD` slips a card for its function.",
        "unslip": "Cards recover as a turn starts. If the referee asks which, answer `choose CARD, CARD, CARD`.",
        "pass": "`no` passes the offers, and `end` ends the turn.",
    }

    due = staticmethod(turn.carry_on)
    winners = staticmethod(scoring.winners)
    introduce = staticmethod(views.introduction)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    definitions = staticmethod(defining.FORM.definitions)
    adopt = staticmethod(defining.FORM.adopt)
    describe = staticmethod(defining.FORM.describe)
    entries = staticmethod(card_entries)

    def set_up(self, names: list[str], options: Options) -> State:
        players = [Player(name, hand=DEALT, vp=seat) for seat, name in enumerate(names, 1)]
        return State(players=players, options=options, turn=Turn(names[0]))

    def restore(self, state: State) -> None:
        defining.FORM.restore(state)
        state.turn.player = known(state.turn.player, state.names, "player", "turn.player")
        state.turn.sold = all_known(state.turn.sold, state.box, "card", "turn.sold")
        if state.complete is not None:
            state.complete = known(state.complete, state.names, "player", "complete")
        for seat, player in enumerate(state.players):
            for place, built in enumerate(player.tableau):
                _restore_card(state, built, f"players[{seat}].tableau[{place}]")
        excess = (
            f"with the discard pile they hold {state.box_size - state.deck} cards, and the game has {state.box_size}"
        )
        sound(state.deck >= 0, "players", excess)

    def turn(self, state: State) -> str:
        return state.turn.player

    def active(self, state: State, question: Question[Any] | None) -> str:
        """Offers to others don't take the turn away."""
        return state.turn.player

    def phase(self, state: State) -> str:
        return state.turn.phase

    def things(self, state: State) -> list[str]:
        return [*state.names, views.CARD_LIST, *state.box]


def _restore_card(state: State, built: Built, key: str) -> None:
    built.name = known(built.name, state.box, "card", f"{key}.name")
    card = state.card(built)
    if built.named is not None:
        sound(card.names, f"{key}.named", f"{card.name} names no card")
        built.named = known(built.named, state.box, "card", f"{key}.named")
    sound(card.stows or not built.holds, f"{key}.holds", f"no cards can lie on {card.name}")
    triggered = card.voluntary and card.voluntary.when
    sound(triggered or not built.offered, f"{key}.offered", f"{card.name} is never on offer")


GAME = GalacticTableau()
