"""The end phase's scoring: the galactic center, and whether somebody has won."""

from referee.games.sternenkinder.bookkeeping.endings import end_early, side_points, sides, win
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.fleets.contents import is_settled
from referee.games.sternenkinder.galaxy.control import controller
from referee.games.sternenkinder.model.questions import TablesChoice
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.slots import Name


def score_center(play: Stern) -> None:
    state = play.state
    holder, cube, state.center_cube = _center_holder(play), state.center_cube, None
    if holder is None:
        if cube:
            play.instruct(f"Take {cube}'s cube off the galactic center.")
    elif holder.name == cube or state.options.mode == "war" or has_trait(state, holder, "center-every-round"):
        award(play, holder, 1, "held the galactic center", "galactic-center")
    else:
        state.center_cube = holder.name
        play.instruct(f"{holder.name} puts a cube on the galactic center: holding it next round too is a point.")


def _center_holder(play: Stern) -> Player | None:
    state = play.state
    fleets = [player.name for player in state.survivors if player.fleets_at(CENTER)]
    present = [name for name in state.names if name in fleets or state.at(CENTER).guards.get(name)]
    if state.neutral.pieces_at(CENTER):
        present.append(NEUTRAL)
    chosen = next(iter(fleets), None)
    if fleets and len(present) > 1:
        if NEUTRAL not in present and is_settled(state, CENTER):
            chosen = controller(play, CENTER)
            return state.player(chosen) if chosen in fleets else None
        slot = Name("player", [*state.names, NEUTRAL, "none"], aliases={"nobody": "none"})
        text = "Who controls the galactic center, with more hull and guard levels than all others?"
        chosen = play.ask(TablesChoice(state.first, text, "control", slot, lambda: [*present, "none"]))
    return state.player(chosen) if chosen in fleets else None


def check_winners(play: Stern) -> None:
    state = play.state
    if "omega" in state.crisis:
        return
    finalists = [side for side in sides(state) if side_points(state, side) >= state.options.vp * len(side)]
    names = [name for side in finalists for name in side]
    if len(finalists) > 1:
        from referee.games.sternenkinder.rounds.final_ballot import break_tie

        names = break_tie(play, finalists)
    if names:
        win(play, names, "The goal is reached")
    elif state.options.rounds and state.round >= state.options.rounds:
        end_early(play, "That was the last round")
