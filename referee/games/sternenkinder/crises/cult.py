"""The Cult of the Adeptus Tek Thanis."""

from referee.engine.play import change
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.data.geometry import CENTER, HEX
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.events import grant
from referee.games.sternenkinder.fleets.neutrals import band_of, crew
from referee.games.sternenkinder.galaxy.neutrals import arrive
from referee.games.sternenkinder.galaxy.pieces import lay_marker
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.questions import TablesChoice
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import Player, State, Stern

FIRST_LEVEL, TOP_LEVEL = 2, 4


def cult_ships(state: State) -> list[str]:
    return ["cultists"] if state.easy else [unit for unit in units() if unit.startswith("cult-")]


def _place(play: Stern, ships: list[str], label: str) -> None:
    neutral = play.state.neutral
    there = [name for name in neutral.pieces_at(label) if band_of(play.state, neutral.pieces[name]) == "cult"]
    name = there[0] if there else lay_marker(play, neutral, label, apart=True)
    neutral.pieces[name].band = "cult"
    crew(play.state, name, ships)
    neutral.units += ships
    play.instruct(f"The cult has {counted(ships)} in {label}.")
    arrive(play, name)


def start(play: Stern) -> None:
    play.state.chart(CENTER).cult = FIRST_LEVEL
    play.instruct(f"Put a black die on {CENTER}, showing {FIRST_LEVEL}: the cult's network.")
    _place(play, cult_ships(play.state), CENTER)


def place_cultist(play: Stern, unit: str, label: str) -> None:
    play.insist(unit in cult_ships(play.state), "cult", f"The cult's ships are {', '.join(cult_ships(play.state))}.")
    play.insist(play.state.at(label).cult, "cult", f"There is no cult network in {label}.")
    _place(play, [unit], label)


def leave_end(play: Stern) -> None:
    state = play.state
    for label, system in state.charted():
        if 0 < system.cult < TOP_LEVEL and "cult lowered" not in system.this_round:
            system.cult += 1
            play.report("The cult", change(f"network in {label}", system.cult - 1, system.cult))

    def in_reach() -> list[str]:
        networks = {label: system.cult for label, system in state.systems.items() if system.cult}
        planets = (label for label, system in state.charted() if system.owner and not system.cult)
        return [label for label in planets if any(apart(label, at) <= level for at, level in networks.items())]

    text = "The cult spreads to one planet. Which?"
    if_none = "The cult has no planet in reach to spread to."
    question = TablesChoice(state.first, text, "cult-spread", HEX, in_reach, take_sole=True, if_none=if_none)
    if chosen := play.ask(question):
        planet = state.systems[chosen]
        planet.cult = 1
        play.instruct(f"The cult spreads to {chosen}: put a black die there, showing 1.")
        grant(play, state.player(planet.owner or state.first), Grant("cultist", "cult"))


def expose(play: Stern, player: Player) -> None:
    award(play, player, 1, "ended the cult", "cult")
    end_crisis(play, "cult", _clear_away)


def _clear_away(play: Stern) -> None:
    for system in play.state.systems.values():
        system.cult = 0
    for player in play.state.players:
        player.grants = [it for it in player.grants if it.kind != "cultist"]
    play.instruct("Take all cult networks off the map.")


CRISIS = Crisis(start=start, leave_end=leave_end)
