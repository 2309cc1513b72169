"""The order of a round: flipping chits, and ending phases."""

from referee.engine.verbs import Verbs
from referee.games.galactic_senate import civilian, production, research, senate
from referee.games.galactic_senate.actions import actor, by_anyone, require_no_battle
from referee.games.galactic_senate.combat import end_if_decided
from referee.games.galactic_senate.galaxy import note_exploration
from referee.games.galactic_senate.gaps import worked_out
from referee.games.galactic_senate.state import ACTIONS, PHASES, WILD, Action, Phase, Senate, ThisRound
from referee.views import joined

verbs = Verbs()
CHITS_A_ROUND = 3


def due(play: Senate) -> None:
    note_exploration(play.state)
    end_if_decided(play)


@verbs.add(
    "flip [wild]",
    "reveals a chit for this phase, and opens that action",
    example="bob: flip",
    candidates=lambda state: by_anyone(state, lambda _: ("flip", "flip wild") if state.phase in ACTIONS else ()),
)
def flip(play: Senate, wild: bool = False) -> None:
    state, player = play.state, actor(play)
    play.insist(state.phase in ACTIONS, "turn", f"Chits are flipped in the action phases, and this is {state.phase}.")
    require_no_battle(play)
    chit = WILD if wild else state.phase
    play.require(chit not in player.chits, "chits", f"{player.name}'s {chit} chit is already face up.")
    play.require(
        len(player.chits) < CHITS_A_ROUND, "chits", f"{player.name} has flipped {CHITS_A_ROUND} chits this round."
    )
    _require_closable(play)
    if state.phase == "production":
        worked_out(play, lambda figures: production.lp_to_spend(figures, player))
    _close_action(play)
    player.chits.append(chit)
    state.action = action = Action(player.name)
    play.say(f"{player.name} flips {'the wild chit for ' * wild}{state.phase}.")
    if state.phase == "production":
        production.begin(play, player, action)
    elif state.phase == "research":
        research.begin(play, player, action)
    elif state.phase == "empire":
        play.instruct("Turn over two leader cards.")


def _require_closable(play: Senate) -> None:
    if play.state.action and play.state.phase == "production":
        production.require_covered(play, play.state.player(play.state.action.player))


def _close_action(play: Senate) -> None:
    state = play.state
    if state.action and state.phase == "production":
        production.close(play, state.player(state.action.player))
    elif state.action and state.phase == "research":
        research.close(play, state.player(state.action.player))
    state.action = state.battle = None


@verbs.add("end", "ends the phase for everyone, and does its bookkeeping", candidates=lambda _: ["end"])
def end(play: Senate) -> None:
    state = play.state
    require_no_battle(play)
    following = PHASES[min(PHASES.index(state.phase) + 1, len(PHASES) - 1)]
    match state.phase:
        case "setup":
            homeless = [player.name for player in state.players if not player.home]
            play.require(
                not homeless, "setup", f"No homeworld yet for {joined(homeless)}: `NAME: home PLANET SYSTEM TERRAIN`."
            )
        case "events":
            civilian.collect_revenue(play)
        case "civilian":
            civilian.settle_debts_and_sell_food(play)
            if not any(civilian.shortfall(state, player).total for player in state.players):
                following = "production"
        case "provisions":
            civilian.feed(play)
        case "achievements":
            following = _end_round(play)
        case _:
            _require_closable(play)
            _close_action(play)
            if state.phase in ACTIONS and all(len(player.chits) >= CHITS_A_ROUND for player in state.players):
                following = "senate"
    state.phase, state.action, state.battle = following, None, None
    if following == "events":
        play.instruct("Everyone: lay three action chits face down. Then draw a Galactic Event and resolve it.")
    elif following == "senate" and state.round == 1:
        play.instruct("Hold the Senate's first meeting if it is due. The sheet doesn't say how.")


def _end_round(play: Senate) -> Phase:
    state = play.state
    if senate.is_decided(state):
        state.winners = senate.leaders_in_ga(state)
        return "over"
    state.round, state.this_round = state.round + 1, ThisRound()
    for player in state.players:
        player.chits = []
    return "events"
