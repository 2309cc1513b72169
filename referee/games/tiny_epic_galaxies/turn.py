"""Setting up, and starting and ending turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.tiny_epic_galaxies.arguments import NEW_PLANET, Planets
from referee.games.tiny_epic_galaxies.components import UNKNOWN
from referee.games.tiny_epic_galaxies.dice import require_roller, throw
from referee.games.tiny_epic_galaxies.ending import end_the_game
from referee.games.tiny_epic_galaxies.scoring import is_ending
from referee.games.tiny_epic_galaxies.state import Galaxies, State, Turn
from referee.games.tiny_epic_galaxies.views import row_view
from referee.language.cursor import Cursor

verbs = Verbs()


def ask_for_row(play: Galaxies) -> None:
    state, size = play.state, play.state.row_size

    def examples() -> Iterator[str]:
        """Between them they name every planet."""
        deck = [] if state.started else state.deck
        return (", ".join((deck * 2)[start : start + size]) for start in range(0, len(deck), size))

    def unnamed(at: Cursor[State]) -> list[str]:
        return [name for name in state.deck if name not in at.items] if len(at.items) < size else []

    def check(planets: list[str]) -> None:
        require_unique(play, planets, "setup", apart_from=state.row)
        text = f"{len(state.players)} players lay out {size} planets, not {len(planets)}."
        play.require(len(planets) == size, "setup", text)

    text = f"Which {size} planets are face up{', from left to right' if state.is_solo else ''}?"
    row = Planets(NEW_PLANET.offering(unnamed), counts=False, enough=lambda at: len(at.items) == size)
    question = Choice(state.turn.player, text, "setup", row, examples, check=check, form="PLANETS")
    question.anyone = True
    if planets := play.ask(question):
        state.row = planets
        play.told += row_view(state)
        start_game(state)


def require_unique(play: Galaxies, planets: list[str], rule: str, apart_from: list[str]) -> None:
    """Each planet is one card, so those that replace the planets `apart_from` can't lie anywhere else."""
    state = play.state
    for name in planets:
        play.insist(planets.count(name) == 1, rule, f"{name} is named twice, and there is one card of each planet.")
        play.insist(name in state.deck or name in apart_from, rule, f"{name} is already {state.whereabouts(name)}.")


def start_game(state: State) -> None:
    state.started = True
    if not state.turn.pool:  # or it was set for a game under way
        _take_up_dice(state)


def start_turn(state: State, name: str) -> None:
    state.turn = Turn(name)
    if state.started:
        _take_up_dice(state)


def _take_up_dice(state: State) -> None:
    """The Rogue's are asked for one at a time."""
    count = state.chart(state.roller).dice
    if state.roller.is_rogue:
        state.turn.pool = [UNKNOWN] * count
    else:
        throw(state.turn, max(0, count - state.dice_lost))
        state.dice_lost = 0


@verbs.add("end", "ends the turn, once nobody wants to follow", candidates=lambda _: ["end"])
def end(play: Galaxies) -> None:
    turn = play.state.turn
    turn.close_late_follows()
    leads = turn.leads
    require_roller(play)
    unused = f", with {plural(len(turn.pool), 'die', 'dice')} unused" if turn.pool else ""
    play.say(f"{turn.player}'s turn ends{unused}.")
    pass_the_turn(play)
    open_to_late_follows(play.state, replace(turn, leads=leads))


def pass_the_turn(play: Galaxies) -> None:
    state, turn = play.state, play.state.turn
    round_is_over = state.closes_the_round(turn.player)
    if round_is_over and is_ending(state):
        end_the_game(play)
        return
    if round_is_over:
        state.round += 1
    start_turn(state, state.next_after(turn.player).name)
    if not state.roller.is_rogue:
        play.instruct(f"{state.turn.player}: roll {plural(len(state.turn.pool), 'die', 'dice')}.")


def open_to_late_follows(state: State, ended: Turn) -> None:
    """The last die of the turn that has ended can be followed until the next player has rolled."""
    if ended.leads and state.turn.untold:
        turn = state.turn
        turn.late, turn.leads, turn.activated = ended.player, ended.leads, ended.activated
        turn.used, turn.tolls, turn.taxed = ended.used, ended.tolls, ended.taxed
