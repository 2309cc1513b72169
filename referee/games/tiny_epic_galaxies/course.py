"""The course of a game: who sits down to it, and what is due without anybody's typing."""

from typing import NoReturn

from referee.errors import Invalid
from referee.games.tiny_epic_galaxies import rogue_mat
from referee.games.tiny_epic_galaxies.components import PRINTED_SEATS
from referee.games.tiny_epic_galaxies.dice import ask_for_dice
from referee.games.tiny_epic_galaxies.ending import end_the_game, reveal_missions
from referee.games.tiny_epic_galaxies.options import Options
from referee.games.tiny_epic_galaxies.rogue_turn import RogueRoll
from referee.games.tiny_epic_galaxies.scoring import is_decided, note_who_ends_it
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State, Turn
from referee.games.tiny_epic_galaxies.turn import ask_for_row
from referee.language.names import fold


def set_up(names: list[str], options: Options) -> State:
    state = State(players=[Player(name) for name in names], options=options, turn=Turn(names[0]))
    if state.is_retail:
        options.home_energy = True
    elif len(names) not in PRINTED_SEATS:
        raise Invalid(
            f"Tiny Epic Galaxies takes 2 to 4 players, not {len(names)}. Its retail edition takes 1 to 5: "
            "`-o edition=retail`."
        )
    if len(names) == 1:
        name = "Automaton" if fold(names[0]) == "rogue" else "Rogue"
        state.players.append(Player(name, energy=0, culture=0, is_rogue=True))
    return state


def due(play: Galaxies) -> None:
    state = play.state
    if state.over:
        return
    if not state.started:
        ask_for_row(play)
        if state.is_retail:
            _start_afresh(play)
    if state.has_missions:
        note_who_ends_it(state)
    if state.revealing:
        reveal_missions(play)
    elif state.is_solo:
        _solo(play)
    else:
        ask_for_dice(play)


def _solo(play: Galaxies) -> None:
    state = play.state
    if is_decided(state):
        end_the_game(play)
        return
    if rogue_mat.is_unknown(state):
        rogue_mat.ask_for_mat(play)
    elif state.roller.is_rogue:
        play.ask(RogueRoll(state))
    else:
        ask_for_dice(play)
        return
    _start_afresh(play)


def _start_afresh(play: Galaxies) -> NoReturn:
    """After an answer, `due` begins again, so that it also runs after each correction to the next question."""
    play.give_up()
