"""The end of the game, with the retail game's missions shown and scored."""

from referee.engine.questions import Choice
from referee.engine.sealing import break_seal
from referee.english import joined
from referee.games.tiny_epic_galaxies.missions import MISSION, is_met_with_nothing, mission_vp, missions
from referee.games.tiny_epic_galaxies.scoring import tie_break, vp
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, Turn


def end_the_game(play: Galaxies) -> None:
    """Where there are missions, what is due then asks for them."""
    state = play.state
    state.turn = Turn(state.turn.player)
    if state.has_missions and len(state.playing) > 1:
        state.revealing = True
        play.instruct("The last turn is played. Turn your missions face up.")
    else:
        _close(play)


def _close(play: Galaxies) -> None:
    state = play.state
    state.over, state.revealing = True, False
    play.say(f"The game is over. {'' if state.skull else tie_break(state)}".strip())


def reveal_missions(play: Galaxies) -> None:
    state = play.state
    questions = [_which_mission(player) for player in state.playing]
    play.ask_all(questions)
    break_seal(play, of="the secret missions")
    for question in questions:
        player = state.player(question.who)
        player.mission = question.answer or player.mission
    for player in state.playing:
        _announce(play, player)
    _doubt_the_deal(play)
    _close(play)


def _which_mission(player: Player) -> Choice[str]:
    return Choice(
        player.name,
        "Which is your mission? (`no`: you have none)",
        "mission-scoring",
        MISSION,
        lambda: () if player.mission else missions(),
        optional=True,
        gives_way=False,
        form="MISSION",
        on_no=f"{player.name} has no mission.",
    )


def _announce(play: Galaxies, player: Player) -> None:
    if not player.mission:
        return
    state, goal = play.state, missions()[player.mission].goal
    before, gain = vp(state, player), mission_vp(state, player)
    ruling = ", by our ruling (rule mission-zero)" if is_met_with_nothing(state, player) else ""
    result = f"{before} + {gain} = {before + gain} VP{ruling}" if gain else f"not met, so {before} VP"
    play.say(f"{player.name}: {player.mission} ({goal}): {result}.")


def _doubt_the_deal(play: Galaxies) -> None:
    """Said any earlier, this would give a mission away."""
    state = play.state
    for mission in missions().values():
        holders = [player.name for player in state.playing if player.mission == mission.name]
        if len(holders) > 1:
            play.warn(f"The box has one {mission.name}, not one each for {joined(holders)}. `set` corrects a mission.")
        if holders and mission.tied and len(state.players) == 2:
            play.warn(f"By one fan source, {mission.name} is left out with two players. It is scored all the same.")
