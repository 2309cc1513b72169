"""The five phases, and the steps that lead from each to the next."""

from collections.abc import Callable

from referee.engine.questions import Confirm
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.wars import add_war_eyes
from referee.games.sternenkinder.campaign.conquest import heal_bombardment, point_out_battles, point_out_battles_left
from referee.games.sternenkinder.crises import course
from referee.games.sternenkinder.economy.accounts import collect_income, pay_lenders
from referee.games.sternenkinder.economy.bankruptcy import settle_shortfalls
from referee.games.sternenkinder.economy.colonies import found_colonies
from referee.games.sternenkinder.effects.events import fire_for_all
from referee.games.sternenkinder.model.records import Pace, ThisRound, Turn
from referee.games.sternenkinder.model.state import PHASES, Phase, Player, State, Stern
from referee.games.sternenkinder.model.turns import (
    has_turns,
    next_turn,
    on_turn,
    outside_battle,
    require_solvent,
    sit_out,
)
from referee.games.sternenkinder.politics.competitions import run_competitions
from referee.games.sternenkinder.politics.contracts import lapse_contracts
from referee.games.sternenkinder.politics.council import require_no_ballot
from referee.games.sternenkinder.politics.displays import DISPLAY_SIZE
from referee.games.sternenkinder.politics.kosme import recall_kosme_ships
from referee.games.sternenkinder.rounds.investors import note_who_is_first, point_out_requests
from referee.games.sternenkinder.rounds.victory import check_winners, score_center

verbs = Verbs(needs="turns")
Step = Callable[[Stern], None]


def draw_black_market_card(play: Stern) -> None:
    if play.state.options.mode != "war":
        play.instruct("Draw a black market card for the display. `market NAME` enters it; of four, the oldest goes.")


def forget_market_card(play: Stern) -> None:
    """One that is still unnamed when politics ends has pushed the oldest card of a full display out, unseen."""
    cards = play.state.cards
    if cards.market_due and len(cards.market) == DISPLAY_SIZE:
        cards.market.pop(0)
    cards.market_due = False


def _event(event: str) -> Step:
    """The step in which every effect that the event triggers is carried out."""
    return lambda play: fire_for_all(play, event)


def work_on_anomalies(play: Stern) -> None:
    if any(piece.researching for player in play.state.players for piece in player.pieces.values()):
        from referee.games.sternenkinder.powers.anomalies import advance

        advance(play)


def deliver_contraband(play: Stern) -> None:
    if any(piece.cargo for player in play.state.players for piece in player.pieces.values()):
        from referee.games.sternenkinder.institutions.contraband import land_contraband

        land_contraband(play)


def bring_home(play: Stern) -> None:
    """From the distant wars."""
    for player in play.state.in_turn_order:
        for name in (name for name in player.named("f") if player.pieces[name].away):
            player.pieces[name].away = False
            play.instruct(f"{player.name}'s {name} is back from the distant war: put it on {player.pieces[name].at}.")


def point_out_powers(play: Stern) -> None:
    state = play.state
    governed = any(it.government != "oligarchy" or it.grants or it.policies for it in state.players)
    if governed or state.crisis or state.definitions or state.eyes:
        from referee.games.sternenkinder.powers.usable import announce

        announce(play)


def lapse_grants(play: Stern) -> None:
    for player in play.state.in_turn_order:
        if lapsed := [it.kind for it in player.grants if it.lapses]:
            player.grants = [it for it in player.grants if not it.lapses]
            play.report(player.name, f"grants not taken lapse: {counted(lapsed)}")


def refill(play: Stern) -> None:
    """Capacity, actions, votes, and all else that is once a round."""
    state = play.state
    for player in (*state.players, state.neutral):
        player.this_round, player.next_round = ThisRound(player.next_round), {}
        player.casus = {name: since for name, since in player.casus.items() if since >= state.round}
        for piece in player.pieces.values():
            piece.moved, piece.acts, piece.posing, piece.pace, piece.researching = False, [], None, {}, False
            piece.trail, piece.away = [], False
        player.wronged_by = [name for name in player.wronged_by if name in player.casus]
        for counselor in player.counselors:
            counselor.bribed_by = None
    for system in state.systems.values():
        system.this_round = []
    state.this_round = []


def pass_first_player_marker(play: Stern) -> None:
    state = play.state
    state.round += 1
    state.first = next((it.name for it in state.others(state.first) if not it.out), state.first)
    play.instruct(f"Round {state.round}: {state.first} takes the first player marker.")


# The steps of each phase change, in order. Once someone has won, the rest are left out.
ENTERING: dict[Phase, list[Step]] = {
    "politics": [_event("politics"), course.enter_politics],
    "economy": [collect_income, pay_lenders, _event("income"), settle_shortfalls, found_colonies, _event("economy")],
    "movement": [course.enter_movement],
    "battle": [_event("battle"), point_out_battles],
    "end": [bring_home, point_out_requests, draw_black_market_card],
}
LEAVING: dict[Phase, list[Step]] = {
    "politics": [require_no_ballot, course.leave_politics, forget_market_card],
    "economy": [_event("after-economy")],
    "movement": [work_on_anomalies, deliver_contraband],
    "battle": [point_out_battles_left],
    "end": [
        lapse_grants,
        recall_kosme_ships,
        lapse_contracts,
        add_war_eyes,
        heal_bombardment,
        score_center,
        _event("end"),
        run_competitions,
        course.leave_end,
        course.check_omega,
        check_winners,
        course.check_crisis,
        refill,
        pass_first_player_marker,
        course.bring_kosme_fleet,
    ],
}


def open_phase(state: State, phase: Phase) -> None:
    state.cards.market_due = phase == "end" or (phase == "politics" and state.phase == "end" and state.cards.market_due)
    state.phase, state.turn, state.pace, state.cards.drawing = phase, Turn(state.first), Pace(), None
    sit_out(state)


def _run(play: Stern, steps: list[Step]) -> None:
    for step in steps:
        if not play.state.winners:
            step(play)


def close_phase(play: Stern) -> None:
    state = play.state
    following = PHASES[(PHASES.index(state.phase) + 1) % len(PHASES)]
    play.say(f"Round {state.round}'s {state.phase} phase is closed.")
    _run(play, [note_who_is_first, *LEAVING[state.phase]])
    play.let_stand()
    if not state.winners:
        open_phase(state, "economy" if following == "politics" and state.options.mode == "war" else following)
        _run(play, [*ENTERING[state.phase], point_out_powers])


@verbs.add("done", "ends your turn after one action; you get more turns in this phase", candidates=lambda _: ["done"])
def done(play: Stern) -> None:
    player = on_turn(play, "economy", "movement")
    if player.name in play.state.pace.excused:
        play.say(f"{player.name} was passed already.")
        return
    play.insist(has_turns(play.state), "actions", "With free turns there is no turn to end. `pass` leaves the phase.")
    play.require(play.state.turn.actions, "actions", "A turn has at least one action. `pass` leaves the phase.")
    play.say(f"{player.name} ends the turn, and stays in the phase until a `pass`.")
    next_turn(play.state)


@verbs.add("pass", "leaves this phase for good: no more turns in it", candidates=lambda _: ["pass"])
def pass_(play: Stern) -> None:
    state, player = play.state, on_turn(play, *PHASES)
    latest, state.pace.latest = state.pace.latest, None
    if latest and not play.speaker and latest != player.name:  # it may be typed from habit, for the one before
        text = f"{latest} was passed already. Do you pass too?"
        if not play.ask(Confirm(player.name, text, "pace", on_no=f"{player.name} stays in the phase.")):
            return
    play.say(f"{player.name} passes, for the rest of the {state.phase} phase.")
    if player.name in state.pace.excused:
        state.pace.excused.remove(player.name)
    leave_phase(play, player)


def leave_phase(play: Stern, player: Player) -> None:
    state = play.state
    if player.name not in state.turn.passed:
        state.turn.passed.append(player.name)
    if len(state.turn.passed) >= len(state.players):
        close_phase(play)
    elif state.turn.player == player.name:
        next_turn(state)


@verbs.add(
    "end", "closes the phase for everyone, and does its bookkeeping", sent_by=Sender.TURN, candidates=lambda _: ["end"]
)
def end(play: Stern) -> None:
    outside_battle(play)
    for player in play.state.players:
        require_solvent(play, player)
    close_phase(play)
