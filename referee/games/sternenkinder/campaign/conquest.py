"""What winning does: weariness, conquest and destruction, whether or not the referee ran the battle."""

from itertools import permutations

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.bookkeeping.wars import give_casus, note_victory, suffer
from referee.games.sternenkinder.economy.buildings import demolish, slots
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import connecting, fire
from referee.games.sternenkinder.fleets.contents import fleet_hexes
from referee.games.sternenkinder.fleets.holds import built_starbases
from referee.games.sternenkinder.galaxy.strength import hostile_neutrals
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, hex_among, hex_where
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import side_at
from referee.games.sternenkinder.politics.war import has_raided
from referee.language.slots import Name

verbs = Verbs(needs="battles")
HELD = hex_where(lambda system: system.owner or system.keeper)


def may_attack(state: State, player: Player, other: Player) -> bool:
    return other.name in state.enemies(player) or has_raided(player, other)


def require_hostility(play: Stern, player: Player, other: Player) -> None:
    play.insist(other is not player, "engaging", f"{player.name} can't attack {player.name}.")
    text = f"{player.name} is at peace with {other.name}. `{player.name}: raid {other.name}` attacks without a war."
    play.require(may_attack(play.state, player, other), "raids", text)


def enemy_planet(play: Stern, player: Player, label: str) -> Player:
    """Its owner."""
    owner = play.state.at(label).owner or player.name
    play.insist(owner != player.name, "conquest", f"{label} is not another player's planet.")
    require_hostility(play, player, play.state.player(owner))
    return play.state.player(owner)


def meeting_places(state: State, player: Player, other: Player) -> list[str]:
    """Where the player's fleets are at a fleet or planet of the other's."""
    held = {*fleet_hexes(other), *built_starbases(other), *state.planets(other)}
    return [at for at in fleet_hexes(player) if at in held]


def neutral_battle(label: str) -> str:
    """As it is noted in a player's `this_round`."""
    return f"battle with the neutrals in {label}"


def compulsory_battles(state: State) -> list[tuple[Player, Player, str]]:
    """Those not yet fought, clockwise from the first player. Whoever moved in attacks, or else who declared the war."""
    found = []
    for label in state.tiles:
        there = [it for it in state.survivors if it.fleets_at(label) or label in built_starbases(it)]
        pairs = [(one, other) for one, other in permutations(there, 2) if other.name in state.enemies(one)]
        pairs = [(one, other) for one, other in pairs if one.fleets_at(label)]
        fought = any(f"space battle in {label}" in it.this_round.used for it in state.players)
        if pairs and not fought and not any(f"beat {other.name}" in one.this_round.used for one, other in pairs):
            found.append((*max(pairs, key=lambda pair: _initiative(state, pair[0], pair[1], label)), label))
        attacked = (it for it in there if it.fleets_at(label) and hostile_neutrals(state, it, label))
        found += [(it, state.neutral, label) for it in attacked if neutral_battle(label) not in it.this_round.used]
    return sorted(found, key=lambda battle: state.in_turn_order.index(battle[0]))


def _initiative(state: State, player: Player, enemy: Player, label: str) -> tuple[bool, bool]:
    war = state.war_between(player, enemy)
    arrived = any(player.pieces[name].trail for name in player.fleets_at(label))
    return arrived, bool(war and war.attacker == player.name)


def point_out_battles(play: Stern) -> None:
    state, due = play.state, compulsory_battles(play.state)
    if due:
        play.say("These battles must be fought, in this order. An attacker with several picks among them:")
    for number, (player, enemy, label) in enumerate(due, 1):
        play.say(
            f"{number}. {player.name} against {enemy.name} in {label}: `{player.name}: engage {enemy.name} {label}`."
        )
    for player, enemy in permutations(state.in_turn_order, 2):
        for label in meeting_places(state, player, enemy) if enemy.name in state.enemies(player) else ():
            if all(label != at for _, _, at in due):
                play.say(f"A battle can start in {label}: `{player.name}: engage {enemy.name} {label}`.")


def point_out_battles_left(play: Stern) -> None:
    """The table may have fought them by hand."""
    for player, enemy, label in compulsory_battles(play.state):
        play.warn(f"{player.name} and {enemy.name} had to fight in {label}, and the referee has seen no battle.")


def point_out_order(play: Stern, player: Player, label: str) -> None:
    """As a space battle opens."""
    due = compulsory_battles(play.state) if play.state.phase == "battle" else []
    if due and due[0][0] is not player and all(at != label for first, _, at in due if first is due[0][0]):
        play.warn(f"Battles go clockwise from the first player, so {due[0][0].name}'s in {due[0][2]} comes first.")


@verbs.add("beat LOSER", "you won a battle that the referee didn't run", example="beat bob", loser=OTHER_PLAYER)
def beat(play: Stern, loser: Player) -> None:
    player = on_turn(play, "battle")
    if not has_raided(loser, player):
        require_hostility(play, player, loser)
    play.say(f"{player.name} beats {loser.name}.")
    note_victory(play, player, loser)
    player.this_round.used.append(f"beat {loser.name}")


@verbs.add("conquer HEX", "you took a planet in a battle that the referee didn't run", example="conquer 3.7", hex=HELD)
def conquer(play: Stern, hex: str) -> None:
    player = on_turn(play, "battle")
    system = play.state.at(hex)
    if system.keeper and not system.owner:
        require_hostility(play, player, play.state.player(system.keeper))
        play.say(f"{player.name} captures the {system.wonder}. Its points stay with {system.keeper}.")
        system.keeper = player.name
        return
    loser = enemy_planet(play, player, hex)
    take_planet(play, hex, player)
    check_last_planet(play, loser)


def _installations(system: System) -> list[str]:
    return [name for name, there in (("route", system.route), ("gate", "gate" in system.buildings)) if there]


@verbs.add(
    "raze HEX INSTALLATION",
    "your fleet destroys an undefended trade route or gate",
    example="raze 4.1 route",
    hex=hex_among(lambda at: [label for label in fleet_hexes(side_at(at)) if _installations(at.state.at(label))]),
    installation=Name("installation", ("route", "gate"), aliases={"trade route": "route", "artificial gate": "gate"}),
)
def raze_installation(play: Stern, hex: str, installation: str) -> None:
    state, player, rule = play.state, on_turn(play, "battle"), "route-attack"
    system = state.at(hex)
    play.insist(installation in _installations(system), rule, f"There is no {installation} in {hex}.")
    play.require(player.fleets_at(hex), rule, f"{player.name} has no fleet in {hex}.")
    owner = system.builder if installation == "route" else system.owner or system.gatekeeper
    play.require(owner != player.name, rule, f"That {installation} is {player.name}'s own.")
    if owner and owner != player.name:
        require_hostility(play, player, state.player(owner))
    elif not owner:
        play.warn("The referee doesn't know who built it. Attacking it takes a war or a raid.")
    guards = [it.name for it in state.others(player.name) if it.name == owner or it.name in state.enemies(player)]
    guards = [
        name for name in guards if state.player(name).fleets_at(hex) or hex in built_starbases(state.player(name))
    ]
    play.require(not guards, rule, f"{joined(guards)} defends {hex}: that battle comes first.")
    if installation == "gate":
        play.require(not system.shield, "defenses", f"A planetary shield covers {hex}: `bombard` it first.")
        demolish(system, "gate")
    else:
        system.route, system.builder = False, None
        system.marks = [mark for mark in system.marks if mark != "closed"]
    play.instruct(f"{player.name} destroys the {installation} in {hex}. Take it off the map.")


@verbs.add(
    "raze HEX",
    "you destroyed a colony without the referee",
    example="raze 3.7",
    hex=hex_where(lambda system: system.holder or _installations(system)),
)
def raze(play: Stern, hex: str) -> None:
    player = on_turn(play, "battle")
    if not play.state.at(hex).holder and (there := _installations(play.state.at(hex))):
        play.insist(len(there) == 1, "route-attack", f"Name one: `raze {hex} route` or `raze {hex} gate`.")
        raze_installation(play, hex, there[0])
        return
    enemy_planet(play, player, hex)
    play.insist(not play.state.at(hex).wonder, "space-wonders", "A wonder can be captured, but not destroyed.")
    lose_levels(play, hex, player, play.state.at(hex).level)


def take_planet(play: Stern, label: str, victor: Player) -> None:
    planet = play.state.systems[label]
    loser = play.state.player(planet.owner or victor.name)
    play.say(f"{victor.name} conquers {label}, with its level {planet.level} and its buildings.")
    with scoring(play), connecting(play):
        planet.owner = victor.name
        planet.blockade = None if planet.blockade == victor.name else planet.blockade
    suffer(play, loser, victor, planet.level)
    give_casus(play, loser, victor)
    fire(play, victor, "conquest", Occasion(loser))


def lose_levels(play: Stern, label: str, culprit: Player, count: int) -> None:
    """At 0 the colony is destroyed."""
    planet = play.state.systems[label]
    owner = play.state.player(planet.owner or culprit.name)
    if planet.wonder:
        play.say(f"The {planet.wonder} keeps its level: a wonder can only be captured.")
        return
    play.say(f"{label} falls to level {planet.level - count}." if count < planet.level else f"{label} is destroyed.")
    suffer(play, owner, culprit, count)
    with scoring(play):
        planet.level -= count
        if not planet.level:
            planet.vacate()
    if planet.level:
        if (surplus := planet.slots_filled - slots(play.state, owner, planet)) > 0:
            play.instruct(f"{owner.name} has {surplus} too many buildings there: `drop {label} BUILDING`.")
        return
    award(play, culprit, 1, f"destroyed {label}", "conquest")
    give_casus(play, owner, culprit)
    check_last_planet(play, owner)


def heal_bombardment(play: Stern) -> None:
    for label, planet in play.state.charted():
        if planet.bombardment and "bombarded" not in planet.this_round:
            planet.bombardment -= 1
            play.instruct(f"Take a bombardment eye off {label}.")
