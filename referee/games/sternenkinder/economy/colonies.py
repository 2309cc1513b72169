"""Founding and growing colonies."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.allowances import from_next_round
from referee.games.sternenkinder.economy.prices import charge
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.rounds.points import scoring
from referee.games.sternenkinder.rounds.turns import action, active
from referee.games.sternenkinder.state import Player, State, Stern, System
from referee.games.sternenkinder.tables import CAPACITIES, Amounts
from referee.games.sternenkinder.words import AMOUNTS

verbs = Verbs()
GROWTH_PRICES = {2: 10, 3: 15, 4: 20}  # in food, by the level reached
TOP_LEVEL = 4


def found_colonies(play: Stern) -> None:
    for player in play.state.in_turn_order:
        for ship in player.named("c"):
            planet = play.state.at(label := player.pieces[ship].at)
            if planet.kind == "planet" and not planet.owner:
                del player.pieces[ship]
                planet.owner, planet.founder, planet.level = player.name, player.name, 1
                planet.this_round.append("founded")
                planet.blockade = None if planet.blockade == player.name else planet.blockade
                play.instruct(f"{player.name} founds a colony on {label}: swap {ship} for a d4 showing 1.")


def own_planet(play: Stern, player: Player, label: str, rule: str) -> System:
    play.insist(play.state.at(label).owner == player.name, rule, f"{label} is not {player.name}'s planet.")
    return play.state.systems[label]


def _growths(state: State) -> Iterator[str]:
    return (f"grow {label}" for label in state.planets(active(state)) if state.phase == "economy")


@verbs.add("grow HEX [for PRICE]", "raises a colony by a level", candidates=_growths, hex=HEX, price=AMOUNTS)
def grow(play: Stern, hex: str, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        planet = own_planet(play, player, hex, "growing")
        level = planet.level + 1
        play.insist(level in GROWTH_PRICES, "growing", f"{hex} is at the highest level.")
        play.require("founded" not in planet.this_round, "growing", f"{hex} was founded only this round.")
        play.require("grown" not in planet.this_round, "growing", f"{hex} has already grown this round.")
        play.require(level < TOP_LEVEL or "center" in planet.buildings, "growing", f"Level 4 needs a center on {hex}.")
        play.say(f"{hex} grows to level {level}.")
        charge(play, player, f"Level {level}", "growing", {"food": GROWTH_PRICES[level]}, "growth", price)
        with scoring(play), from_next_round(play.state, player, CAPACITIES, f"{hex}'s growth", "new-capacity"):
            planet.level = level
        planet.this_round.append("grown")
