"""What players call the things on the board."""

from referee.games.galactic_senate.model.state import State


def other_names(state: State) -> dict[str, list[str]]:
    """A unit goes by its type, and a homeworld or capital by that word."""
    names = {unit.name: [unit.type, f"{unit.type} {unit.number}"] for unit in state.units}
    for player in state.players:
        if player.home:
            names.setdefault(player.home, []).extend(["homeworld", "home world", "home planet", "home"])
        if player.capital:
            names.setdefault(player.capital, []).append("capital")
    return names


def facts_about(state: State) -> dict[str, list[str]]:
    systems = {planet.name: planet.system for planet in state.planets}
    facts = {
        unit.name: [unit.owner, unit.at, systems.get(unit.at, ""), "ship" if unit.is_ship else ""]
        for unit in state.units
    }
    facts |= {system: [it.owner for it in state.planets if it.system == system] for system in state.systems}
    return facts | {it.name: [it.owner, it.system, "colony" if it.is_colony else "outpost"] for it in state.planets}
