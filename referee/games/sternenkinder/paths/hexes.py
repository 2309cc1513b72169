"""The paths of a hex, such as `3.1.level`."""

from collections.abc import Callable

from referee.engine.paths import Paths, insist_possible
from referee.games.sternenkinder.data.geometry import CENTER, HEX, order
from referee.games.sternenkinder.data.tables import SHIELD_POINTS, split_building
from referee.games.sternenkinder.economy import colonies
from referee.games.sternenkinder.economy.sites import TOP_LEVEL
from referee.games.sternenkinder.effects.routes import is_connected
from referee.games.sternenkinder.galaxy.exploring import YIELD
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import KINDS, NEUTRAL, PLANETS, System
from referee.games.sternenkinder.model.words import NEW_BUILDING
from referee.language.slots import ListOf, Name, Number, YesNo

paths = Paths(hex=HEX)
NOBODY = "none"


class _Holder(Name):
    def read(self, text: str, state: State) -> str:
        return NOBODY if text in ("-", "nobody") else super().read(text, state)


HOLDER = _Holder("player", lambda state: [*state.names, NOBODY])


def _of_system(name: str, meaning: str, rule: str, get: Callable[[System], object], needs: str = "") -> None:
    paths.value(f"HEX.{name}", meaning, rule, lambda state, label: get(state.at(label)), needs=needs)


paths.value(
    "HEX.kind",
    "what lies there",
    "systems",
    lambda state, at: state.at(at).kind if state.has_tile(at) else None,
    needs="map",
)
_of_system("owner", "whose planet it is", "colonies", lambda it: it.owner)
_of_system("level", "the colony's level", "colony-levels", lambda it: it.level)
_of_system("yield", "the planet's own resources", "income", lambda it: it.yields)
_of_system("buildings", "its buildings, without routes and embassies", "buildings", lambda it: it.buildings)
_of_system("embassy", "whose embassy stands there", "embassies", lambda it: it.embassy)
_of_system("shield", "the planetary shield's points", "defenses", lambda it: it.shield, needs="map")
_of_system("bombardment", "eyes from bombardment", "conquest", lambda it: it.bombardment, needs="map")
_of_system("route", "whether it has a trade route", "routes", lambda it: it.route)
_of_system("blockade", "who blockades it", "blockades", lambda it: it.blockade)
paths.value("HEX.connected", "whether routes join it to its homeworld", "connection", is_connected)
paths.value("HEX.neighbors", "the tiles beside it", "map", State.neighbors, needs="map")


def require_tile(play: Stern, label: str) -> None:
    insist_possible(play, play.state.has_tile(label), f"There is no tile at {label}. `set {label}.kind KIND` lays one.")


def _system(play: Stern, label: str) -> System:
    require_tile(play, label)
    return play.state.chart(label)


def _laid(play: Stern, label: str) -> System:
    """The system, on a new tile if need be."""
    state = play.state
    insist_possible(play, label != CENTER, "1.1 is the galactic center.")
    insist_possible(play, order(label)[0] <= state.rings + 1, f"The map ends at ring {state.rings + 1}.")
    insist_possible(play, not state.engagement or state.engagement.at != label, "A battle is being fought there.")
    return state.chart(label)


def _colony(play: Stern, label: str) -> System:
    insist_possible(play, play.state.at(label).owner, f"{label} has no colony. `set {label}.owner PLAYER` founds one.")
    return play.state.systems[label]


@paths.setter("HEX.kind", Name("kind of system", KINDS))
def set_kind(play: Stern, kind: str, label: str) -> None:
    if (label, kind) == (CENTER, "galactic center"):
        return
    system = _laid(play, label)
    insist_possible(play, kind != "galactic center", "The galactic center is 1.1.")
    insist_possible(play, kind != "homeworld" or system.owner, f"A homeworld has an owner: set {label}.owner first.")
    if kind not in PLANETS:
        if system.owner:
            system.vacate()
        system.yields = []
    if kind == "homeworld":
        play.state.player(system.founder or system.owner or "").home = label
    system.kind = kind


@paths.setter("HEX.owner", HOLDER)
def set_owner(play: Stern, name: str, label: str) -> None:
    """As if founded long ago. A homeworld keeps its founder."""
    system = _laid(play, label)
    if name == NOBODY:
        if system.owner:
            system.vacate()
    elif name != system.owner:
        if system.kind != "homeworld":
            system.kind, system.founder = "planet", name
        if system.keeper:
            system.wonder, system.keeper, system.eyes = None, None, 0
        system.owner, system.level, system.gatekeeper, system.this_round = name, max(1, system.level), None, []
        system.blockade = None if system.blockade == name else system.blockade


@paths.setter("HEX.level", Number(1, colonies.TOP_LEVEL))
def set_level(play: Stern, level: int, label: str) -> None:
    _colony(play, label).level = level


@paths.setter("HEX.yield", YIELD)
def set_yield(play: Stern, resources: list[str], label: str) -> None:
    system = _laid(play, label)
    insist_possible(
        play, system.kind in ("unknown", *PLANETS), f"Only a planet has a yield, and {label} is {system.kind}."
    )
    system.kind, system.yields = "planet" if system.kind == "unknown" else system.kind, resources


@paths.setter("HEX.buildings", ListOf(NEW_BUILDING, may_be_empty=True))
def set_buildings(play: Stern, listed: list[str], label: str) -> None:
    system = _colony(play, label) if listed else _system(play, label)
    for building, (kind, level) in zip(listed, map(split_building, listed), strict=True):
        insist_possible(play, kind not in ("route", "embassy"), f"That has its own path: {label}.{kind}.")
        insist_possible(play, level <= TOP_LEVEL, f"Buildings go up to level {TOP_LEVEL}.")
        insist_possible(play, level or listed.count(building) == 1, f"A planet has one {kind}.")
    if ("planetary shield" in listed) != ("planetary shield" in system.buildings):
        system.shield = SHIELD_POINTS if "planetary shield" in listed else 0
    system.buildings, system.gatekeeper = listed, None
    system.settle_leases()
    system.this_round = [it for it in system.this_round if it != "new shipyard"]


@paths.setter("HEX.shield", Number(0, SHIELD_POINTS))
def set_shield(play: Stern, points: int, label: str) -> None:
    """A shield without points is gone."""
    colony = _colony(play, label)
    colony.buildings = [it for it in colony.buildings if it != "planetary shield"]
    if points:
        colony.buildings.append("planetary shield")
    colony.shield = points


@paths.setter("HEX.bombardment", Number())
def set_bombardment(play: Stern, eyes: int, label: str) -> None:
    _colony(play, label).bombardment = eyes


@paths.setter("HEX.route", YesNo())
def set_route(play: Stern, route: bool, label: str) -> None:
    system = _system(play, label)
    system.route, system.builder = route, system.builder if route else None


@paths.setter("HEX.embassy", HOLDER)
def set_embassy(play: Stern, name: str, label: str) -> None:
    _colony(play, label).embassy = None if name == NOBODY else name


@paths.setter("HEX.blockade", _Holder("player", lambda state: [*state.names, NOBODY, NEUTRAL]))
def set_blockade(play: Stern, name: str, label: str) -> None:
    system = _system(play, label)
    insist_possible(play, name != system.owner, "Nobody blockades their own planet.")
    system.blockade = None if name == NOBODY else name


def _levels(word: str, dice: Callable[[System], dict[str, int]], needs: str = "") -> None:
    def put(play: Stern, level: int, label: str, player: Player) -> None:
        levels = dice(_system(play, label))
        levels[player.name] = level
        if not level:
            del levels[player.name]

    pattern = f"HEX.{word}.PLAYER"
    paths.value(
        pattern,
        f"the level of their {word}",
        f"{word}s",
        lambda state, at, it: dice(state.at(at)).get(it.name, 0),
        needs=needs,
    )
    paths.setter(pattern, Number(0, 6))(put)


_levels("network", lambda system: system.networks, needs="map")
_levels("guard", lambda system: system.guards)
