"""Choosing a side in a battle of more than two."""

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles.naming import in_setup
from referee.games.sternenkinder.battles.state import battle_of, ongoing
from referee.games.sternenkinder.campaign.distant_wars import UNMOVED, send_away
from referee.games.sternenkinder.campaign.opening import has_forces_at
from referee.games.sternenkinder.campaign.parties import engagement_of, sides_of
from referee.games.sternenkinder.galaxy.neutrals import steward, stewards
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import any_time
from referee.games.sternenkinder.model.words import SIDE

verbs = Verbs(needs="battles")
RULE = "third-parties"


def _in_a_games_setup(state: State) -> bool:
    battle = ongoing(state)
    return bool(battle and battle.stage == "setup" and state.engagement)


def _leaders(at: At) -> list[str]:
    battle = battle_of(at.state)
    return [side.player for side in (battle.attacker, battle.defender) if side.player not in (NEUTRAL, at.player)]


@verbs.add(
    "join LEADER [with PIECES]",
    "your fleet in the system fights on that player's side; for an ally's distant war, name your markers",
    example="cy: join ann",
    when=_in_a_games_setup,
    leader=SIDE.offering(_leaders),
    pieces=UNMOVED,
)
def join(play: Stern, leader: Player, pieces: list[str] | None = None) -> None:
    state, player, battle = play.state, any_time(play), in_setup(play, "join a side")
    engagement, leaders = engagement_of(state), (battle.attacker.player, battle.defender.player)
    play.insist(leader.name in leaders and leader.name != NEUTRAL, RULE, "Name the player whose side you join.")
    play.insist(player.name not in leaders, RULE, f"{player.name} leads a side. A third player types `NAME: join`.")
    side, enemy = sides_of(battle, leader.name)
    play.insist(player.name not in side.allies, RULE, f"{player.name} is on that side already.")
    play.insist(not enemy.units_of(player.name), RULE, f"{player.name} has placed units for the other side.")
    if engagement.distant:
        play.insist(pieces, RULE, f"Name the markers that go, like `{player.name}: join {leader.name} with f1`.")
        allied = not {"alliance", "federation"}.isdisjoint(state.contract_kinds(player, leader))
        play.require(allied, "distant-wars", f"That card is locked for all but {leader.name}'s allies and federation.")
        engagement.distant.allied[player.name] = sent = list(dict.fromkeys(pieces or ()))
        send_away(play, player, sent, battle.mode)
        play.instruct(f"Take {joined(sent)} off the map until the end phase.")
    else:
        play.insist(not pieces, RULE, "All your fleets in the system fight, so name none.")
        there = has_forces_at(player, battle.mode, engagement.at) or player.fleets_at(engagement.at)
        play.require(there, RULE, f"{player.name} has no forces in {engagement.at}.")
    hostile = enemy.player == NEUTRAL or enemy.player in state.enemies(player)
    play.require(hostile, RULE, f"{player.name} is not at war with {enemy.player}.")
    enemy.allies = [name for name in enemy.allies if name != player.name]
    side.allies.append(player.name)
    play.say(f"{player.name} fights on {leader.name}'s side.")
    if enemy.pilot == player.name:
        others = stewards(state, side.parties)
        play.insist(others, RULE, "Somebody must stay out, to play the neutral side.")
        enemy.pilot = steward(play, side.parties)
        play.instruct(f"{enemy.pilot} plays the neutral side instead.")
