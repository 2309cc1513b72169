"""Founding and growing colonies."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.bookkeeping.allowances import from_next_round
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import charge
from referee.games.sternenkinder.data.tables import CAPACITIES, Amounts
from referee.games.sternenkinder.effects.events import connecting, fire
from referee.games.sternenkinder.model.offers import OWN_PLANET
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.turns import action, active
from referee.games.sternenkinder.model.words import PRICE

verbs = Verbs()
GROWTH_PRICES = {2: 10, 3: 15, 4: 20}  # in food, by the level reached
TOP_LEVEL = 4


def found_colonies(play: Stern) -> None:
    for player in play.state.survivors:
        for ship in player.named("c"):
            if is_free(play.state.at(label := player.pieces[ship].at)):
                del player.pieces[ship]
                play.instruct(f"{player.name} founds a colony on {label}: swap {ship} for a d4 showing 1.")
                found(play, player, label)


def is_free(system: System) -> bool:
    return system.kind == "planet" and not system.owner


def found(play: Stern, player: Player, label: str) -> None:
    planet = play.state.systems[label]
    with scoring(play), connecting(play):
        planet.owner, planet.founder, planet.level = player.name, player.name, 1
        planet.this_round.append("founded")
        planet.blockade = None if planet.blockade == player.name else planet.blockade
    fire(play, player, "growth")


def can_rise(planet: System) -> bool:
    return planet.level < TOP_LEVEL - 1 or (planet.level < TOP_LEVEL and planet.centered)


def raise_colony(play: Stern, player: Player, label: str, rule: str) -> None:
    """A level for nothing, however the colony has grown this round."""
    colony = own_planet(play, player, label, rule)
    play.require(label != player.home, rule, "The homeworld is no colony.")
    play.insist(colony.level < TOP_LEVEL, rule, f"{label} is at the highest level.")
    play.require(can_rise(colony), rule, f"Level 4 needs a center on {label}.")
    play.instruct(f"Turn {player.name}'s {label} to level {colony.level + 1}.")
    with scoring(play):
        colony.level += 1
    fire(play, player, "growth")


def own_planet(play: Stern, player: Player, label: str, rule: str) -> System:
    play.insist(play.state.at(label).owner == player.name, rule, f"{label} is not {player.name}'s planet.")
    return play.state.systems[label]


def growths(state: State) -> Iterator[str]:
    return (f"grow {label}" for label in state.planets(active(state)) if state.phase == "economy")


@verbs.add("grow HEX [for PRICE]", "raises a colony by a level", candidates=growths, hex=OWN_PLANET, price=PRICE)
def grow(play: Stern, hex: str, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        planet = own_planet(play, player, hex, "growing")
        level = planet.level + 1
        play.insist(level in GROWTH_PRICES, "growing", f"{hex} is at the highest level.")
        play.require("founded" not in planet.this_round, "growing", f"{hex} was founded only this round.")
        play.require("grown" not in planet.this_round, "growing", f"{hex} has already grown this round.")
        play.require(can_rise(planet), "growing", f"Level 4 needs a center on {hex}.")
        play.say(f"{hex} grows to level {level}.")
        charge(play, player, f"Level {level}", "growing", {"food": GROWTH_PRICES[level]}, "growth", price)
        with scoring(play), from_next_round(play.state, player, CAPACITIES, f"{hex}'s growth", "new-capacity"):
            planet.level = level
        planet.this_round.append("grown")
        fire(play, player, "growth")
