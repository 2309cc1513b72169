"""Setting up, and starting and ending turns."""

from collections.abc import Iterator

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.tiny_epic_galaxies.arguments import NEW_PLANET, Planets
from referee.games.tiny_epic_galaxies.dice import ask_for_dice, require_roller, throw
from referee.games.tiny_epic_galaxies.scoring import is_ending, tie_break
from referee.games.tiny_epic_galaxies.state import Galaxies, State, Turn
from referee.games.tiny_epic_galaxies.views import row_view
from referee.language.cursor import Cursor

verbs = Verbs()


def due(play: Galaxies) -> None:
    if not play.state.started:
        _ask_for_row(play)
    ask_for_dice(play)


def _ask_for_row(play: Galaxies) -> None:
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

    text = f"Which {size} planets are face up?"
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
        throw(state.turn, state.roller.chart.dice)


def start_turn(state: State, name: str) -> None:
    state.turn = Turn(name)
    if state.started:
        throw(state.turn, state.roller.chart.dice)


@verbs.add("end", "ends the turn, once nobody wants to follow", candidates=lambda _: ["end"])
def end(play: Galaxies) -> None:
    require_roller(play)
    turn = play.state.turn
    unused = f", with {plural(len(turn.pool), 'die', 'dice')} unused" if turn.pool else ""
    play.say(f"{turn.player}'s turn ends{unused}.")
    pass_the_turn(play)


def pass_the_turn(play: Galaxies) -> None:
    state, turn = play.state, play.state.turn
    round_is_over = state.closes_the_round(turn.player)
    if round_is_over and is_ending(state):
        state.over, state.turn = True, Turn(turn.player)
        play.say(f"The game is over. {tie_break(state)}".strip())
        return
    if round_is_over:
        state.round += 1
    start_turn(state, state.next_after(turn.player).name)
    play.instruct(f"{state.turn.player}: roll {state.roller.chart.dice} dice.")
