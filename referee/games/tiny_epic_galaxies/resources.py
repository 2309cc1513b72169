"""Gaining, paying and collecting energy and culture."""

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.games.tiny_epic_galaxies.components import ENERGY, MOST_HELD
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State
from referee.reply import Term


def adjust(play: Galaxies, player: Player, resource: str, amount: int) -> None:
    """A gain, or with a negative amount, a payment."""
    before = player.held(resource)
    player.add(resource, amount)
    after, lost = player.held(resource), before + amount - MOST_HELD
    text = change(resource, before, after) if after != before else f"{resource} stays at {after}"
    play.report(player.name, f"{text} ({lost} lost: {MOST_HELD} is the most)" if lost > 0 else text)


def harvest(state: State, player: Player, resource: str) -> Sum:
    """What an Energy or a Culture die would bring."""
    planets = state.planets
    terms = [Term(f"ship at {it}", 1, resource) for it in player.away if planets[it.planet].resource == resource]
    if player.is_rogue:
        terms += [Term("ship at home", 1, "rogue-turn")] * player.home
    elif resource == ENERGY and state.options.home_energy:
        terms += [Term("ship at home", 1, "home-energy")] * player.home
    return Sum(terms)


def collect(play: Galaxies, player: Player, resource: str) -> None:
    gain = harvest(play.state, player, resource)
    play.working += gain.terms
    if gain.total:
        adjust(play, player, resource, gain.total)
    elif resource == ENERGY and player.home:
        play.report(player.name, "collects no energy (ships at home give none: rule home-energy)")
    else:
        play.report(player.name, f"collects no {resource} (no ship is at such a planet)")
