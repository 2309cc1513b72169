"""The five phases, and the steps that lead from each to the next."""

from collections.abc import Callable

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.campaign.conquest import heal_bombardment, point_out_battles
from referee.games.sternenkinder.economy.accounts import collect_income
from referee.games.sternenkinder.economy.bankruptcy import settle_shortfalls
from referee.games.sternenkinder.economy.colonies import found_colonies
from referee.games.sternenkinder.politics.contracts import lapse_contracts
from referee.games.sternenkinder.politics.council import require_no_ballot
from referee.games.sternenkinder.politics.war import add_war_eyes
from referee.games.sternenkinder.rounds.crisis import check_crisis
from referee.games.sternenkinder.rounds.endings import check_winners, score_center
from referee.games.sternenkinder.rounds.investors import point_out_requests
from referee.games.sternenkinder.rounds.turns import has_turns, next_turn, on_turn, outside_battle, require_solvent
from referee.games.sternenkinder.state import PHASES, Phase, State, Stern, ThisRound, Turn

verbs = Verbs()
Step = Callable[[Stern], None]


def draw_black_market_card(play: Stern) -> None:
    if play.state.options.mode != "war":
        play.instruct("Draw a black market card for the display, which holds three.")


def refill(play: Stern) -> None:
    """Capacity, actions, votes, and all else that is once a round."""
    for player in play.state.players:
        player.this_round = ThisRound()
        player.casus = {name: since for name, since in player.casus.items() if since >= play.state.round}
        for piece in player.pieces.values():
            piece.moved, piece.acts = False, []
    for system in play.state.systems.values():
        system.this_round = []


def pass_first_player_marker(play: Stern) -> None:
    state = play.state
    state.round, state.first = state.round + 1, state.others(state.first)[0].name
    play.instruct(f"Round {state.round}: {state.first} takes the first player marker.")


# The steps of each phase change, in order. Once someone has won, the rest are left out.
ENTERING: dict[Phase, list[Step]] = {
    "politics": [],
    "economy": [collect_income, settle_shortfalls, found_colonies],
    "movement": [],
    "battle": [point_out_battles],
    "end": [point_out_requests, draw_black_market_card],
}
LEAVING: dict[Phase, list[Step]] = {
    "politics": [require_no_ballot],
    "economy": [],
    "movement": [],
    "battle": [],
    "end": [
        lapse_contracts,
        add_war_eyes,
        heal_bombardment,
        score_center,
        check_winners,
        check_crisis,
        refill,
        pass_first_player_marker,
    ],
}


def open_phase(state: State, phase: Phase) -> None:
    state.phase, state.turn = phase, Turn(state.first)


def _run(play: Stern, steps: list[Step]) -> None:
    for step in steps:
        if not play.state.winners:
            step(play)


def close_phase(play: Stern) -> None:
    state = play.state
    following = PHASES[(PHASES.index(state.phase) + 1) % len(PHASES)]
    _run(play, LEAVING[state.phase])
    if not state.winners:
        open_phase(state, "economy" if following == "politics" and state.options.mode == "war" else following)
        _run(play, ENTERING[state.phase])


@verbs.add("done", "ends your turn after one action", candidates=lambda _: ["done"])
def done(play: Stern) -> None:
    on_turn(play, "economy", "movement")
    play.insist(has_turns(play.state), "actions", "With free turns there is no turn to end. `pass` leaves the phase.")
    play.require(play.state.turn.actions, "actions", "A turn has at least one action. `pass` leaves the phase.")
    next_turn(play.state)


@verbs.add("pass", "leaves this phase for good", candidates=lambda _: ["pass"])
def pass_(play: Stern) -> None:
    state, player = play.state, on_turn(play, *PHASES)
    play.say(f"{player.name} passes.")
    state.turn.passed += [player.name] * (player.name not in state.turn.passed)
    if len(state.turn.passed) >= len(state.players):
        close_phase(play)
    elif state.turn.player == player.name:
        next_turn(state)


@verbs.add("end", "closes the phase for everyone, and does its bookkeeping", candidates=lambda _: ["end"])
def end(play: Stern) -> None:
    outside_battle(play)
    for player in play.state.players:
        require_solvent(play, player)
    close_phase(play)
