"""As a game's battle opens: its sides, and what the referee can place for them."""

from collections import Counter
from collections.abc import Iterator

from referee.english import counted, joined
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE
from referee.games.sternenkinder.battles.setup import deploy, open_battle
from referee.games.sternenkinder.battles.state import Battle, Mode, battle_of
from referee.games.sternenkinder.campaign.parties import (
    available,
    defenses,
    fit_for,
    held_back,
    is_garrison,
    is_unlisted,
    muster,
    parties,
    sides_of,
    waiting_civilians,
)
from referee.games.sternenkinder.campaign.placing import deployment_guide
from referee.games.sternenkinder.fleets.contents import unseal
from referee.games.sternenkinder.fleets.holds import built_starbases, room_owned
from referee.games.sternenkinder.galaxy.neutrals import steward
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.names import slug


def draw_up(play: Stern, player: Player, defender: Player, mode: Mode, engagement: Engagement) -> Battle:
    """Opens the battle, and says who is on which side with what."""
    state = play.state
    state.engagement = engagement
    battle = open_battle(state, mode, player.name, defender.name)
    battle.pays_loot = not engagement.distant
    where = "in a distant war" if engagement.distant else f"in {engagement.at}"
    play.say(f"{player.name} (red) attacks {defender.name} (blue) {where}.")
    _call_third_parties(play, battle, engagement)
    for _, party in parties(state, battle):
        if is_unlisted(state, battle, party):
            continue
        has = "has" if party.name == NEUTRAL else "owns"
        forces = fit_for(mode, available(state, battle, party) - Counter([MISSILE_BASE]))
        enemy = sides_of(battle, party.name)[1].player
        play.say(f"{party.name} {has} {counted(forces)}.{held_back(party, enemy)}")
    return battle


def open_engagement(play: Stern, player: Player, defender: Player, mode: Mode, engagement: Engagement) -> None:
    from referee.games.sternenkinder.campaign.terrain import lay_terrain

    state, battle = play.state, draw_up(play, player, defender, mode, engagement)
    has_extras = mode == "ground" or (state.easy and defenses(state, defender, engagement.at))
    for party in (player,) if has_extras else (player, defender):
        if is_unlisted(state, battle, party):
            play.instruct("`neutral: place` names the ships that its card shows.")
        elif (caught := waiting_civilians(state, battle, party)) and not has_forces_at(party, mode, engagement.at):
            play.instruct(f"{party.name} has only {joined(caught)} here: place {counted(caught.values())}.")
        elif not fit_for(mode, available(state, battle, party)):
            _warn_of_no_forces(play, party, mode)
    if mode == "ground" and available(state, battle, defender)[MISSILE_BASE]:
        play.instruct(f"The missile base fires only once armed: `{defender.name}: place missile base with torpedo`.")
    lay_terrain(play, battle, engagement)
    rostered = _rostered_parties(play, battle)
    if mode == "space" or not rostered:
        play.instruct(deployment_guide(state, battle))
    if rostered:
        _deploy_rosters(play, battle, rostered)


def _call_third_parties(play: Stern, battle: Battle, engagement: Engagement) -> None:
    """Each fights against whoever it is at war with. One that is at war with both starts out with the defender."""
    state, leaders = play.state, (battle.attacker.player, battle.defender.player)
    if NEUTRAL in leaders:
        side = sides_of(battle, NEUTRAL)[0]
        side.pilot = steward(play, [name for name in leaders if name != NEUTRAL])
        placed = (
            "" if battle.mode == "space" or is_unlisted(state, battle, state.neutral) else " `end` places its units."
        )
        play.instruct(f"{side.pilot} has the fewest points of the others, and plays that side.{placed}")
        return
    for other in state.survivors:
        foes = [name for name in leaders if name in state.enemies(other)]
        if other.name not in leaders and foes and has_forces_at(other, battle.mode, engagement.at):
            side = battle.defender if battle.attacker.player in foes else battle.attacker
            side.allies.append(other.name)
            switch = f" `{other.name}: join {leaders[0]}` changes sides." if len(foes) > 1 else ""
            play.say(f"{other.name} is here and at war, and joins {side.player}: `{other.name}: place`.{switch}")


def has_forces_at(player: Player, mode: Mode, label: str) -> bool:
    if mode == "ground":
        return any(player.pieces[name].army for name in player.pieces_at(label, "f"))
    return bool(player.fleets_at(label) or label in built_starbases(player))


def _warn_of_no_forces(play: Stern, party: Player, mode: Mode) -> None:
    """The setup opens all the same, since it may be the referee's list of units that is wrong."""
    name, lacking = party.name, "ground unit" if mode == "ground" else "warship"
    play.warn(
        f"{name} has no {lacking} to place, so this battle can't start. `undo` calls it off, "
        f"`{name}: surrender` loses it, and `set {slug(name)}.units UNITS` corrects the list."
    )


def _rostered_parties(play: Stern, battle: Battle) -> list[Player]:
    """But for a garrison, which may add troops that are in no marker."""
    state = play.state
    if not state.options.rosters:
        return []
    unseal(play)
    players = (party for _, party in parties(state, battle) if party.name != NEUTRAL)
    return [party for party in players if muster(state, battle, party) and not is_garrison(state, battle, party)]


def _deploy_rosters(play: Stern, battle: Battle, rostered: list[Player]) -> None:
    """On a map, a ship is secret until it is placed. Without one, the rosters are the whole deployment."""
    names = [party.name for party in rostered]
    if battle.mode == "space":
        play.say(f"The rosters of {joined(names)} check each `place`, and add the ship's items.")
        return
    for party in rostered:
        deploy(play, battle, party.name, muster(play.state, battle, party))
    others = (party.name for _, party in parties(play.state, battle) if party.name not in (*names, NEUTRAL))
    waiting = "".join(f"`{name}: place UNITS` names any others. " for name in others)
    play.instruct(f"{waiting}`end` starts round 1.")


def placings(state: State) -> Iterator[str]:
    """All the forces of a player who has placed none. Secret rosters would decide otherwise."""
    battle = battle_of(state)
    for side, party in parties(state, battle) if state.engagement and not state.options.rosters else ():
        forces = fit_for(battle.mode, available(state, battle, party) - Counter([MISSILE_BASE]))
        if battle.mode == "ground" and not is_garrison(state, battle, party):
            forces = forces[: room_owned(state, party) or None]
        if forces and not side.units_of(party.name) and party.name != NEUTRAL:
            yield f"{party.name}: place {counted(forces)}"
