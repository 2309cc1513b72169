"""Declaring war, its objectives, and raids."""

from collections.abc import Iterator

from referee.engine.questions import Confirm
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, pay
from referee.games.sternenkinder.bookkeeping.wars import (
    end_war,
    sanction,
)
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At, among
from referee.games.sternenkinder.model.state import Player, State, Stern, War
from referee.games.sternenkinder.model.turns import active, on_turn, outside_battle, require_in
from referee.games.sternenkinder.model.words import PRICE, side_at
from referee.language.slots import Number

verbs = Verbs()


def require_discovered(play: Stern, player: Player, other: Player) -> None:
    known = other.name in play.state.discovered(player)
    play.require(known, "discovering", f"{player.name} hasn't discovered {other.name}.")


def _declarations(state: State) -> Iterator[str]:
    yield from (f"{it.name}: war {name}" for it in state.players for name in state.casus(it))
    if state.phase == "politics":
        yield from (f"war {name} bid {state.options.war_bid or 1}" for name in state.discovered(active(state)))


def _targets(at: At) -> list[str]:
    """Outside politics, only a casus belli names one."""
    state, player = at.state, side_at(at)
    return [*state.casus(player), *(state.discovered(player) if state.phase == "politics" else ())]


@verbs.add(
    "war ENEMY [bid X] [objectives N] [for PRICE]",
    "declares war: free with a casus belli, otherwise for a contract action and X culture",
    example="war bob bid 3 objectives 2",
    candidates=_declarations,
    enemy=PLAYER.offering(_targets),
    x=among(Number(), lambda at: [str(at.state.options.war_bid)] if at.state.options.war_bid else [Number(1)]),
    n=among(Number(), lambda _: [Number(1)]),
    price=PRICE,
)
def declare(play: Stern, enemy: Player, x: int = 0, n: int = 1, price: Amounts | None = None) -> None:
    state, player = play.state, outside_battle(play)
    require_may_attack(play, player, enemy)
    play.insist(n, "war-objectives", "A war has at least one objective.")
    if enemy.name in state.casus(player):
        play.say(f"{player.name} has a casus belli, so it costs nothing and can't be prevented.")
    elif _prevented(play, player, enemy, x, price) or state.war_between(player, enemy):
        return
    open_war(play, player, enemy, n)


def open_war(play: Stern, player: Player, enemy: Player, n: int = 1) -> None:
    state = play.state
    war = start_war(state, player, enemy, n)
    play.say(f"{player.name} is at war with {joined(war.enemies_of(player.name))}. Their contracts are over.")
    play.instruct(f"{player.name} marks {plural(n, 'war objective')}, and types `objective {enemy.name}` for each met.")
    for name in (player.name, *war.enemies_of(player.name)):
        fire(play, state.player(name), "war")


def require_may_attack(play: Stern, player: Player, enemy: Player) -> None:
    state, both = play.state, f"{player.name} and {enemy.name}"
    play.insist(enemy is not player, "war", "War takes another player.")
    play.insist(enemy.name not in state.enemies(player), "war", f"{both} are already at war.")
    require_in(play, player)
    require_in(play, enemy)
    play.insist(enemy.name not in state.federation(player), "federations", f"{both} are in one federation.")
    play.require(not has_trait(state, player, "declares-no-war"), "war", f"A {player.government} declares no war.")
    play.require(not is_clan(enemy), "special-governments", f"Nobody can declare war on a {enemy.government}.")
    allied = state.contracts_between(player, enemy, "alliance")
    play.require(not allied, "alliance", f"{both} are allies, until that is cancelled and has lapsed.")
    for truce in state.contracts_between(player, enemy, "truce"):
        play.require(False, "truce", f"{both} have a truce until the end of round {truce.until}.")


def _prevented(play: Stern, player: Player, enemy: Player, bid: int, price: Amounts | None) -> bool:
    """The attacker bids, and the defender may outbid."""
    state, fixed, mark = play.state, play.state.options.war_bid, f"prevented by {enemy.name}"
    on_turn(play, "politics")
    require_discovered(play, player, enemy)
    play.require(mark not in player.this_round.used, "war-bid", f"{enemy.name} has prevented that war for this round.")
    play.require(not fixed or bid in (0, fixed), "war-bid", f"This table has fixed the bid at {fixed}.")
    bid = bid or fixed or 0
    play.require(bid, "war-bid", f"Without a casus belli, bid at least 1 culture: `war {enemy.name} bid 3`.")
    spend_action(play, player, "contract", "declaring war")
    charge(play, player, "The bid", "war-bid", {"culture": bid}, "contract", price)
    answer = bid if "interportal empathy" in technologies(state, enemy) else bid * 3 // 2
    bill = Bill().add("culture", "preventing the war", answer, "war-bid").adjusted(state, enemy, ["contract"])
    due = bill.due("culture")
    if enemy.accounts["culture"] < due:
        play.say(f"Preventing it would take {due} culture, and {enemy.name} has {enemy.accounts['culture']}.")
        return False
    if not due or not play.ask(Confirm(enemy.name, f"Pay {due} culture to prevent {player.name}'s war?", "war-bid")):
        return False
    pay(play, enemy, "Preventing the war", bill, "war-bid")
    player.this_round.used.append(mark)
    play.say("There is no war this round.")
    return True


def start_war(state: State, attacker: Player, defender: Player, objectives: int = 1) -> War:
    def friends(player: Player) -> list[str]:
        return [*state.federation(player), *(it.name for it in state.partners(player, "alliance"))]

    out = [defender.name, *friends(attacker), *state.enemies(attacker)]
    allies = [name for name in state.names if name in friends(defender) and name not in out]
    state.wars.append(war := War(attacker.name, defender.name, allies, objectives))
    ended = [{attacker.name, name} for name in war.enemies_of(attacker.name)]
    state.contracts = [it for it in state.contracts if {*it.parties} not in ended]
    return war


@verbs.add(
    "objective ENEMY",
    "you have met an objective of the war that you declared",
    candidates=lambda state: (f"{war.attacker}: objective {war.defender}" for war in state.wars),
    enemy=OTHER_PLAYER,
)
def objective(play: Stern, enemy: Player) -> None:
    player = outside_battle(play)
    wars = [war for war in play.state.wars if war.attacker == player.name and enemy.name in war.enemies_of(player.name)]
    play.insist(wars, "war-objectives", f"{player.name} has declared no war on {enemy.name}.")
    war = wars[0]
    war.met += 1
    if war.met >= war.objectives:
        end_war(play, war, truce=False)
    else:
        play.say(f"{player.name} has met {war.met} of {war.objectives} objectives.")


def has_raided(player: Player, victim: Player) -> bool:
    return f"raid {victim.name}" in player.this_round.used


def require_unprotected(play: Stern, player: Player, victim: Player) -> None:
    paid = f"protected from {player.name}" in victim.this_round.used
    play.require(not paid, "protection", f"{victim.name} has paid {player.name} for protection this round.")


def _raids(state: State) -> Iterator[str]:
    return (f"raid {it.name}" for it in state.players if state.phase == "battle" and not has_raided(active(state), it))


@verbs.add(
    "raid VICTIM", "attacks in peacetime, for a sanction level", candidates=_raids, needs="battles", victim=OTHER_PLAYER
)
def raid(play: Stern, victim: Player) -> None:
    state, player = play.state, on_turn(play, "battle")
    play.insist(victim is not player, "raids", "A raid takes another player.")
    play.insist(victim.name not in state.enemies(player), "raids", f"{victim.name} is an enemy: that needs no raid.")
    require_unprotected(play, player, victim)
    play.say(f"{player.name} raids {victim.name}. Everyone has a casus belli against {player.name}.")
    if not any(has_raided(player, other) for other in state.players):
        sanction(play, player)
    player.this_round.used.append(f"raid {victim.name}")
    for other in state.others(player.name):
        other.casus[player.name] = state.round
