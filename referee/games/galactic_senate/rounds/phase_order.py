"""The order of a round, and what the end of each phase does."""

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.galactic_senate.actions import require_no_battle
from referee.games.galactic_senate.board.galaxy import note_exploration
from referee.games.galactic_senate.economy import civilian, provisions
from referee.games.galactic_senate.military.space_battles import end_if_decided
from referee.games.galactic_senate.model.state import ACTIONS, CHITS_A_ROUND, PHASES, Phase, Senate, State, ThisRound
from referee.games.galactic_senate.rounds import chits
from referee.games.galactic_senate.senate import achievements

verbs = Verbs(needs="chits")


def due(play: Senate) -> None:
    note_exploration(play.state)
    end_if_decided(play)
    if play.state.is_brisk and play.state.phase == "setup":
        from referee.games.galactic_senate.rounds.conversation import ask_for_the_setup

        ask_for_the_setup(play)


@verbs.add("end", "ends the phase for all, and does its sums", sent_by=Sender.TURN, candidates=lambda _: ["end"])
def end(play: Senate) -> None:
    state = play.state
    require_no_battle(play)
    if state.open_actions or not state.is_called:
        announce_end(play)
    following = PHASES[min(PHASES.index(state.phase) + 1, len(PHASES) - 1)]
    match state.phase:
        case "setup":
            require_homeworlds(play)
            for player in state.players:
                player.told = []
        case "events":
            civilian.collect_revenue(play)
        case "civilian":
            following = end_civilian_phase(play)
        case "provisions":
            provisions.feed(play)
        case "achievements":
            following = _end_round(play)
        case _ if state.phase in ACTIONS:
            following = _end_action_phase(play, following)
    state.phase, state.action, state.battle = following, None, None
    state.this_round.done, state.this_round.gone_by = [], []
    if following == "events":
        play.instruct("Everyone: lay three action chits face down. Then draw a Galactic Event and resolve it.")
    elif following in ACTIONS:
        chits.call_out(play)
    elif following == "senate" and state.round == 1:
        play.instruct("Hold the Senate's first meeting if it is due. The sheet doesn't say how.")


def announce_end(play: Senate) -> None:
    state = play.state
    action = f", and {state.action.player}'s action with it" if state.action else ""
    play.say(f"The {state.called(state.phase)} phase ends{action}.")


def require_homeworlds(play: Senate) -> None:
    homeless = play.state.homeless
    play.require(not homeless, "setup", f"No homeworld yet for {joined(homeless)}. `home` asks for the next.")


def end_civilian_phase(play: Senate) -> Phase:
    civilian.settle_debts(play)
    provisions.sell_spare_food(play)
    hungry = any(provisions.shortfall(play.state, player).total for player in play.state.playing)
    return "provisions" if hungry else "production"


def _end_action_phase(play: Senate, following: Phase) -> Phase:
    chits.require_all_flipped(play)
    chits.require_closable(play, play.state.open_actions)
    chits.close_actions(play, play.state.open_actions)
    all_face_up = all(len(player.chits) >= CHITS_A_ROUND for player in play.state.playing)
    if following != "senate" and all_face_up and not play.state.actions:
        play.say("Every chit is face up, so the other actions are skipped.")
        return "senate"
    return following


def _end_round(play: Senate) -> Phase:
    state = play.state
    if achievements.is_decided(state):
        state.winners = achievements.leaders_in_ga(state)
        return "over"
    next_round(state)
    return "events"


def next_round(state: State) -> None:
    state.round, state.this_round = state.round + 1, ThisRound()
    for player in state.players:
        player.chits, player.laid = [], []
