"""Declaring war, its objectives, and raids."""

from collections.abc import Iterator, Sequence
from itertools import chain

from referee.engine.questions import Confirm
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import counted, joined, plural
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
from referee.games.sternenkinder.model.records import Aim, War
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, on_turn, outside_battle, require_in
from referee.games.sternenkinder.model.words import PRICE, side_at
from referee.games.sternenkinder.politics.aims import AIMS, name_aims, set_objectives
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


def _alliances(state: State, name: str) -> list[War]:
    return [war for war in state.wars if name in war.allies]


@verbs.add(
    "war share N [against ENEMY]",
    "an ally pays that much of the defender's war upkeep, at every income",
    example="cy: war share 2",
    n=among(Number(), lambda at: [Number()] if _alliances(at.state, at.player) else []),
    enemy=PLAYER.offering(lambda at: [war.attacker for war in _alliances(at.state, at.player)]),
)
def share(play: Stern, n: int, enemy: Player | None = None) -> None:
    player, rule = outside_battle(play), "war-upkeep-shares"
    wars = [war for war in _alliances(play.state, player.name) if not enemy or war.attacker == enemy.name]
    play.insist(wars, rule, f"{player.name} is in no such war as an ally. The ally types `NAME: war share N`.")
    play.insist(len(wars) == 1, rule, f"Name the war: `war share {n} against {wars[0].attacker}`.")
    wars[0].shares = {name: it for name, it in (wars[0].shares | {player.name: n}).items() if it}
    play.say(
        f"{player.name} pays up to {n} culture of {wars[0].defender}'s upkeep for the war with {wars[0].attacker}."
    )


@verbs.add(
    "war ENEMY [bid X] [objectives N] [to AIMS] [for PRICE]",
    "declares war: free with a casus belli, otherwise for a contract action and X culture",
    example="war bob bid 3 to conquer 3.7, win 2",
    candidates=_declarations,
    enemy=PLAYER.offering(_targets),
    x=among(Number(), lambda at: [str(at.state.options.war_bid)] if at.state.options.war_bid else [Number(1)]),
    n=among(Number(), lambda _: [Number(1)]),
    aims=AIMS,
    price=PRICE,
)
def declare(
    play: Stern,
    enemy: Player,
    x: int = 0,
    n: int = 1,
    aims: list[list[Aim]] | None = None,
    price: Amounts | None = None,
) -> None:
    state, player, named = play.state, outside_battle(play), list(chain(*aims or ()))
    require_may_attack(play, player, enemy)
    play.insist(n, "war-objectives", "A war has at least one objective.")
    name_aims(play, War(player.name, enemy.name, _allies(state, player, enemy)), named)  # before the bid asks anything
    if enemy.name in state.casus(player):
        play.say(f"{player.name} has a casus belli, so it costs nothing and can't be prevented.")
    elif _prevented(play, player, enemy, x, price) or state.war_between(player, enemy):
        return
    open_war(play, player, enemy, n, named)


def open_war(play: Stern, player: Player, enemy: Player, n: int = 1, aims: Sequence[Aim] = ()) -> None:
    state = play.state
    war = start_war(state, player, enemy, n)
    play.say(f"{player.name} is at war with {joined(war.enemies_of(player.name))}. Their contracts are over.")
    player.scored = [name for name in player.scored if name != enemy.name]
    set_objectives(play, war, list(aims), with_cause=enemy.name in state.casus(player))
    for ally in war.allies:
        play.say(
            f"{ally} and {enemy.name} share that side's upkeep as they like: `{ally}: war share 1` takes on 1 culture."
        )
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


def _allies(state: State, attacker: Player, defender: Player) -> list[str]:
    def friends(player: Player) -> list[str]:
        return [*state.federation(player), *(it.name for it in state.partners(player, "alliance"))]

    out = [defender.name, *friends(attacker), *state.enemies(attacker)]
    return [name for name in state.names if name in friends(defender) and name not in out]


def start_war(state: State, attacker: Player, defender: Player, objectives: int = 1) -> War:
    state.wars.append(war := War(attacker.name, defender.name, _allies(state, attacker, defender), objectives))
    ended = [{attacker.name, name} for name in war.enemies_of(attacker.name)]
    state.contracts = [it for it in state.contracts if {*it.parties} not in ended]
    return war


def _attacked(at: At) -> list[str]:
    return [name for war in at.state.wars if war.attacker == at.player for name in war.enemies_of(at.player)]


def _declared(play: Stern, player: Player, enemy: Player) -> War:
    wars = [war for war in play.state.wars if war.attacker == player.name and enemy.name in war.enemies_of(player.name)]
    play.insist(wars, "war-objectives", f"{player.name} has declared no war on {enemy.name}.")
    return wars[0]


@verbs.add(
    "objective ENEMY to AIMS",
    "names objectives of your war, which then score themselves",
    example="objective bob to conquer 3.7",
    enemy=OTHER_PLAYER.offering(_attacked),
    aims=AIMS,
)
def name_objectives(play: Stern, enemy: Player, aims: list[list[Aim]]) -> None:
    player, named = outside_battle(play), list(chain(*aims))
    war = _declared(play, player, enemy)
    unnamed = war.objectives - war.met - sum(not aim.met for aim in war.aims)
    text = f"The war has {plural(unnamed, 'objective')} without a name, and none is added once it is declared."
    play.require(len(named) <= unnamed, "war-objectives", text)
    war.objectives += max(0, len(named) - unnamed)
    name_aims(play, war, named)
    play.say(f"{player.name} marks: {counted(map(str, named))}. The referee scores that by itself.")


@verbs.add(
    "objective ENEMY",
    "you have met an objective of the war that you declared",
    candidates=lambda state: (f"{war.attacker}: objective {war.defender}" for war in state.wars),
    enemy=OTHER_PLAYER,
)
def objective(play: Stern, enemy: Player) -> None:
    player = outside_battle(play)
    if enemy.name in player.scored:
        player.scored.remove(enemy.name)
        play.warn("The referee has scored that one by itself. If another is met, type the line again.")
        return
    war = _declared(play, player, enemy)
    if war.met - sum(aim.met for aim in war.aims) >= war.objectives - len(war.aims):  # all the rest have names
        for aim in [aim for aim in war.aims if not aim.met][:1]:
            play.warn(f"The referee doesn't see `{aim}` as met, and takes the table's word.")
            war.aims.remove(aim)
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
