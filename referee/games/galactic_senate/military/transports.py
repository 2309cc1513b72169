"""Troops aboard transports. The sheet has units move with a fleet, and how they ride is our ruling."""

from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate.actions import open_action, require_own
from referee.games.galactic_senate.board.placing import listed, pick, require_on_board
from referee.games.galactic_senate.inputs.gap_questions import gap_value
from referee.games.galactic_senate.inputs.gaps import defined
from referee.games.galactic_senate.inputs.naming import PLANET, Wanted
from referee.games.galactic_senate.inputs.offers import At, names_of, own_units, some_of
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import TRANSPORT, TROOP
from referee.games.galactic_senate.model.state import Player, Senate, State

verbs = Verbs(needs="map")


def transports_among(ships: list[Unit]) -> list[Unit]:
    return [ship for ship in ships if ship.type == TRANSPORT]


def pick_troops(play: Senate, player: Player, wanted: list[Wanted], among: list[Unit], where: str) -> list[Unit]:
    for it in wanted:
        play.insist(it.type == TROOP, "transports", f"A transport carries troops, and no {it.type}.")
    troops = pick(play, wanted, lambda unit: unit in among, f"{player.name} has too few troops {where}.")
    for troop in troops:
        require_own(play, player, troop)
    return troops


def on_the_ground(state: State, name: str, systems: set[str]) -> list[Unit]:
    troops = (unit for unit in state.units_of(name) if unit.type == TROOP and not unit.aboard)
    return [troop for troop in troops if state.system_of(troop.at) in systems]


def take_aboard(play: Senate, troops: list[Unit], transports: list[Unit]) -> None:
    """The transports are all in one system. Each troop boards the emptiest."""
    state = play.state
    play.insist(transports, "transports", "Troops fly only with a transport. Between planets they go by `transfer`.")
    system, boarding = transports[0].at, [troop for troop in troops if troop not in state.cargo(transports)]
    for troop in boarding:
        play.insist(state.system_of(troop.at) == system, "transports", f"{troop.name} is not at {system}.")
    _require_room(play, len(state.cargo(transports)) + len(boarding), len(transports))
    require_on_board(play, [*troops, *transports])
    for troop in boarding:
        troop.at, troop.aboard = system, min(transports, key=lambda ship: len(state.cargo([ship]))).name
    if boarding:
        play.instruct(f"{boarding[0].owner}: put {listed(boarding)} aboard.")


def _require_room(play: Senate, troops: int, transports: int) -> None:
    """One troop each is sure to fit. For more, the brisk pace asks for the figure, and the plain one warns."""
    if troops <= transports:
        return
    if defined(play.state, TRANSPORT, "troops") is None and not play.state.is_brisk:
        play.warn("The sheet doesn't say how many troops fit aboard. `define transport troops=N` has it checked.")
        return
    room = transports * gap_value(play, TRANSPORT, "troops")
    play.require(troops <= room, "transports", f"There is room for {plural(room, 'troop')}, not {troops}.")


def put_down(play: Senate, troops: list[Unit], planet: Planet) -> None:
    for troop in troops:
        troop.at, troop.aboard = planet.name, None
    if troops:
        play.instruct(f"{troops[0].owner}: put {listed(troops)} on {planet.name}.")


def in_orbit(state: State, name: str, system: str) -> list[Unit]:
    return [unit for unit in state.units_of(name) if unit.aboard and unit.at == system]


def _may_board(state: State, name: str) -> list[Unit]:
    return on_the_ground(state, name, {ship.at for ship in transports_among(state.ships(name))})


@verbs.add(
    "embark TROOPS",
    "puts troops aboard the transports in their system",
    example="embark 2 troop",
    troops=some_of(lambda at: _may_board(at.state, at.player)),
)
def embark(play: Senate, troops: list[Wanted]) -> None:
    state, (player, _) = play.state, open_action(play, "Embarking", "movement")
    party = pick_troops(play, player, troops, _may_board(state, player.name), "beside a transport")
    for troop in party:
        play.insist(not troop.aboard, "transports", f"{troop.name} is already aboard {troop.aboard}.")
    take_aboard(play, party, transports_among(state.ships(player.name, state.system_of(party[0].at))))


def _landing_sites(at: At) -> list[str]:
    return names_of(it for it in at.state.planets_of(at.player) if in_orbit(at.state, at.player, it.system))


@verbs.add(
    "land [TROOPS] on PLANET",
    "puts troops down on one's own planet, by default all",
    example="land 2 troop on Eden",
    troops=some_of(lambda at: [unit for unit in own_units(at) if unit.aboard]),
    planet=PLANET.offering(_landing_sites),
)
def land(play: Senate, planet: Planet, troops: list[Wanted] | None = None) -> None:
    player, _ = open_action(play, "Landing", "movement")
    text = f"{planet.name} is {planet.owner}'s. To attack it, `invade {planet.name}`."
    play.require(planet.owner == player.name, "transports", text)
    aboard, where = in_orbit(play.state, player.name, planet.system), f"aboard at {planet.system}"
    party = pick_troops(play, player, troops, aboard, where) if troops else aboard
    play.insist(party, "transports", f"{player.name} has no troop {where}.")
    for troop in party:
        play.insist(troop in aboard, "transports", f"{troop.name} is not {where}.")
    put_down(play, party, planet)
