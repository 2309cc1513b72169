"""Star Realms, the base set for two players."""

from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.games.star_realms import (
    buying,
    combat,
    defining,
    discarding,
    leaving,
    playing,
    triggers,
    turn,
    using,
    views,
)
from referee.games.star_realms.advice import advice
from referee.games.star_realms.cards import GAME_ID, SCOUT, VIPER
from referee.games.star_realms.lethal import LETHAL
from referee.games.star_realms.odds import HAND
from referee.games.star_realms.paths import paths
from referee.games.star_realms.restoring import restore
from referee.games.star_realms.short_forms import short_form
from referee.games.star_realms.state import FIRST_HAND_SIZE, HAND_SIZE, Options, Player, State, Turn
from referee.games.star_realms.wording import card_entries

STARTING_DECK = [SCOUT] * 8 + [VIPER] * 2


class StarRealms(Game[State]):
    id = GAME_ID
    title = "Star Realms"
    seats = range(2, 3)
    state_type = State
    options = Options
    verbs = (
        *playing.verbs,
        *using.verbs,
        *buying.verbs,
        *combat.verbs,
        *discarding.verbs,
        *turn.verbs,
        *defining.verbs,
    )
    path_groups = (paths, option_paths(Options, {"draws": "ally-timing", "needle": "needle-target"}))
    calculators = (LETHAL, HAND)
    definable = (defining.FORM,)
    rules_of_counting = leaving.RULES_OF_COUNTING
    hints = {
        "draw": "Nobody types a draw: the referee counts them, and says when to draw.",
        "shuffle": "Nobody types a shuffle: the referee says when one is due.",
        "pass": "`end` ends the turn.",
    }

    due = staticmethod(triggers.start_bases)
    restore = staticmethod(restore)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)
    introduce = staticmethod(views.introduction)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    short_form = staticmethod(short_form)
    entries = staticmethod(card_entries)

    def set_up(self, names: list[str], options: Options) -> State:
        hands = zip(names, (FIRST_HAND_SIZE, HAND_SIZE), strict=True)
        players = [Player(name, shuffled=list(STARTING_DECK), drawn=size) for name, size in hands]
        return State(players=players, options=options, turn=Turn(names[0]))

    def turn(self, state: State) -> str:
        return state.turn.player

    def phase(self, state: State) -> str:
        return "over" if state.winners else "main"

    def winners(self, state: State) -> list[str]:
        return state.winners

    def main_figures(self, state: State) -> dict[str, str]:
        return {"PLAYER.authority": "Authority", "trade": "Trade", "combat": "Combat", "PLAYER.hand": "Hand"}

    def things(self, state: State) -> list[str]:
        return [*state.names, *views.PLACES, *state.box]


GAME = StarRealms()
