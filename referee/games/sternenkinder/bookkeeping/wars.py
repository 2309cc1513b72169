"""The books of war: casus belli, sanctions, weariness, and what is settled when a war ends."""

from referee.engine.play import change
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.aims import give_way, score_aims
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.model.records import Contract, War, Weariness
from referee.games.sternenkinder.model.state import Player, State, Stern

RESOURCES_PER_OBJECTIVE = 5
FURTHER_ROUNDS_OF_TRUCE = 2


def give_casus(play: Stern, victim: Player, offender: Player) -> None:
    if offender.name not in play.state.enemies(victim) and victim.casus.get(offender.name) != play.state.round:
        play.say(f"{victim.name} has a casus belli against {offender.name}, this round and next.")
    victim.casus[offender.name] = play.state.round


def sanction(play: Stern, player: Player) -> None:
    if not is_clan(player):
        player.sanctions += 1
        play.report(player.name, change("sanction level", player.sanctions - 1, player.sanctions))


def suffer(play: Stern, loser: Player, winner: Player, losses: int = 1) -> None:
    """Battles, colony levels or civilian ships lost. Only a war has weariness."""
    war = play.state.war_between(loser, winner)
    if play.state.anarchy or not war:
        return
    for player, by in ((loser, losses), (winner, -losses)):
        weariness = war.weariness_of(player.name)
        if weariness and (cubes := max(0, weariness.cubes + by)) != weariness.cubes:
            play.report(player.name, change("weariness cubes", weariness.cubes, cubes))
            weariness.cubes = cubes


def note_victory(play: Stern, winner: Player, loser: Player) -> None:
    """In a battle."""
    suffer(play, loser, winner)
    if war := play.state.war_between(winner, loser):
        war.victories += 1 if war.attacker == winner.name else -1


def weariness_of(state: State, player: Player) -> list[Weariness]:
    """In each of their wars, the oldest first."""
    return [] if state.anarchy else list(filter(None, (war.weariness_of(player.name) for war in state.wars)))


def add_weariness_eyes(play: Stern, victim: Player, culprit: Player, count: int, rule: str) -> None:
    """In their war with the culprit, or else in their oldest."""
    war, tracks = play.state.war_between(victim, culprit), weariness_of(play.state, victim)
    play.insist(tracks, rule, f"{victim.name} is in no war that wearies them.")
    track = (war and war.weariness_of(victim.name)) or tracks[0]
    track.eyes += count
    play.report(victim.name, change("weariness eyes", track.eyes - count, track.eyes))


def add_war_eyes(play: Stern) -> None:
    for war in () if play.state.anarchy else play.state.wars:
        war.attacker_weariness.eyes += 1
        war.defender_weariness.eyes += 1
        play.instruct(f"{war.attacker} and {war.defender} each add an eye of war weariness.")


def end_war(play: Stern, war: War, *, truce: bool, bankrupt: str = "") -> None:
    state = play.state
    attacker, defender, enemies = state.player(war.attacker), state.player(war.defender), war.enemies_of(war.attacker)
    if bankrupt == defender.name:
        give_way(play, war)
    score_aims(play, war)
    state.wars.remove(war)
    play.say(f"The war between {attacker.name} and {joined(enemies)} is over: {war.met} of {war.objectives} met.")
    for name in enemies if truce else ():
        sign_truce(state, attacker, state.player(name))
    owe(play, attacker, war.met * (RESOURCES_PER_OBJECTIVE + total(state, attacker, "spoils")))
    if bankrupt != defender.name:
        owe(play, defender, (war.objectives - war.met) * RESOURCES_PER_OBJECTIVE)
    else:
        unnamed = ", and must undo what caused the war, as far as possible" if len(war.aims) < war.objectives else ""
        play.instruct(f"{defender.name} gets nothing{unnamed}.")


def review_wars(play: Stern) -> None:
    """A war ends as its last objective is met."""
    for war in [war for war in play.state.wars if war.aims and not play.state.anarchy]:
        score_aims(play, war)
        if war.met >= war.objectives:
            end_war(play, war, truce=False)


def sign_truce(state: State, one: Player, other: Player) -> None:
    state.contracts = [it for it in state.contracts if it not in state.contracts_between(one, other, "truce")]
    state.contracts.append(Contract("truce", [one.name, other.name], state.round + FURTHER_ROUNDS_OF_TRUCE))


def owe(play: Stern, player: Player, amount: int) -> None:
    if amount > 0:
        player.owed += amount
        play.say(f"{player.name} is owed {amount} of any resource: `{player.name}: take {player.owed} food`.")
