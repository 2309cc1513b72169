"""What winning does: weariness, conquest and destruction, whether or not the referee ran the battle."""

from itertools import permutations

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.bookkeeping.wars import give_casus, suffer
from referee.games.sternenkinder.economy.buildings import slots
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import connecting, fire
from referee.games.sternenkinder.fleets.contents import fleet_hexes
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, hex_where
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.politics.war import has_raided

verbs = Verbs(needs="battles")
HELD = hex_where(lambda system: system.owner or system.keeper)
BY_HAND = "Fight it with `referee battle`. Then enter `lose UNITS to neutral` and `neutral: lose PIECE to PLAYER`."


def may_attack(state: State, player: Player, other: Player) -> bool:
    return other.name in state.enemies(player) or has_raided(player, other)


def require_hostility(play: Stern, player: Player, other: Player) -> None:
    play.insist(other is not player, "engaging", f"{player.name} can't attack {player.name}.")
    text = f"{player.name} is at peace with {other.name}. `raid {other.name}` attacks without a war."
    play.require(may_attack(play.state, player, other), "raids", text)


def enemy_planet(play: Stern, player: Player, label: str) -> Player:
    """Its owner."""
    owner = play.state.at(label).owner or player.name
    play.insist(owner != player.name, "conquest", f"{label} is not another player's planet.")
    require_hostility(play, player, play.state.player(owner))
    return play.state.player(owner)


def meeting_places(state: State, player: Player, other: Player) -> list[str]:
    """Where the player's fleets are at a fleet or planet of the other's."""
    return [at for at in fleet_hexes(player) if state.at(at).owner == other.name or other.pieces_at(at, "f")]


def point_out_battles(play: Stern) -> None:
    state = play.state
    for player, enemy in permutations(state.in_turn_order, 2):
        if enemy.name in state.enemies(player):
            for label in meeting_places(state, player, enemy):
                play.say(f"{player.name} can `engage {enemy.name}` in {label}.")
    for player in state.survivors:
        if labels := meeting_places(state, player, state.neutral):
            play.say(f"{player.name} meets a neutral fleet in {joined(labels)}. {BY_HAND}")


@verbs.add("beat LOSER", "you won a battle that the referee didn't run", example="beat bob", loser=OTHER_PLAYER)
def beat(play: Stern, loser: Player) -> None:
    player = on_turn(play, "battle")
    if not has_raided(loser, player):
        require_hostility(play, player, loser)
    play.say(f"{player.name} beats {loser.name}.")
    suffer(play, loser, player)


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


@verbs.add("raze HEX", "you destroyed a colony without the referee", example="raze 3.7", hex=HELD)
def raze(play: Stern, hex: str) -> None:
    player = on_turn(play, "battle")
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
