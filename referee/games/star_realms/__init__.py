"""Star Realms, the base set for two players."""

from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.engine.restoring import all_known, known, sound
from referee.games.star_realms import buying, combat, defining, playing, turn, views
from referee.games.star_realms.advice import advice
from referee.games.star_realms.cards import GAME_ID, SCOUT, VIPER
from referee.games.star_realms.lethal import LETHAL
from referee.games.star_realms.odds import HAND
from referee.games.star_realms.paths import paths
from referee.games.star_realms.short_forms import short_form
from referee.games.star_realms.state import FIRST_HAND_SIZE, HAND_SIZE, ROW_SIZE, Options, Player, State, Turn
from referee.games.star_realms.wording import card_entries

STARTING_DECK = [SCOUT] * 8 + [VIPER] * 2


class StarRealms(Game[State]):
    id = GAME_ID
    title = "Star Realms"
    seats = range(2, 3)
    state_type = State
    options = Options
    verbs = (*playing.verbs, *buying.verbs, *combat.verbs, *turn.verbs, *defining.verbs)
    path_groups = (paths, option_paths(Options, {"draws": "ally-timing", "needle": "needle-target"}))
    calculators = (LETHAL, HAND)
    hints = {
        "draw": "Nobody types a draw: the referee counts them, and says when to draw.",
        "shuffle": "Nobody types a shuffle: the referee says when one is due.",
        "pass": "`end` ends the turn.",
    }

    due = staticmethod(playing.start_bases)
    introduce = staticmethod(views.introduction)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    short_form = staticmethod(short_form)
    definitions = staticmethod(defining.FORM.definitions)
    adopt = staticmethod(defining.FORM.adopt)
    describe = staticmethod(defining.FORM.describe)
    entries = staticmethod(card_entries)

    def set_up(self, names: list[str], options: Options) -> State:
        hands = zip(names, (FIRST_HAND_SIZE, HAND_SIZE), strict=True)
        players = [Player(name, shuffled=list(STARTING_DECK), drawn=size) for name, size in hands]
        return State(players=players, options=options, turn=Turn(names[0]))

    def restore(self, state: State) -> None:
        defining.FORM.restore(state)
        state.turn.player = known(state.turn.player, state.names, "player", "turn.player")
        state.turn.played = all_known(state.turn.played, state.box, "card", "turn.played")
        state.row = all_known(state.row, state.trade_cards, "card of the trade deck", "row")
        sound(len(state.row) <= ROW_SIZE, "row", f"the trade row has {ROW_SIZE} slots")
        state.scrapheap = all_known(state.scrapheap, state.box, "card", "scrapheap")
        for seat, player in enumerate(state.players):
            key = f"players[{seat}]"
            for pile in ("certain", "shuffled", "top", "discard"):
                setattr(player, pile, all_known(getattr(player, pile), state.box, "card", f"{key}.{pile}"))
            for card in player.in_play:
                card.name = known(card.name, state.box, "card", f"{key}.in_play")
                card.copies = card.copies and known(card.copies, state.box, "card", f"{key}.in_play")
            sound(player.drawn <= len(player.shuffled), f"{key}.drawn", "more cards are drawn than `shuffled` holds")
            sound(player.owes <= player.hand, f"{key}.owes", "more discards are owed than cards are held")

    def turn(self, state: State) -> str:
        return state.turn.player

    def phase(self, state: State) -> str:
        return "over" if state.winners else "main"

    def winners(self, state: State) -> list[str]:
        return state.winners

    def things(self, state: State) -> list[str]:
        return [*state.names, *views.PLACES, *state.box]


GAME = StarRealms()
