"""The logocracy's space wonders, and the singularity."""

from collections.abc import Iterator

from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.data.tables import RESOURCES, abilities, abilities_of_kind
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.effects.icons import icon
from referee.games.sternenkinder.effects.sources import holds
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove, surveyors
from referee.games.sternenkinder.model.offers import hex_among
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import System
from referee.games.sternenkinder.model.words import PIECE, CardName
from referee.games.sternenkinder.procedures.declaring import Procedures, of_player
from referee.games.sternenkinder.procedures.use import Use

procedures = Procedures()

WONDER = CardName("wonder", lambda _: abilities_of_kind("wonder"))
SITES = {"replication yard": "asteroids", "void habitat": "nebula", "singularity extraction": "black hole"}
HABITAT = {1: (4, 1), 2: (8, 3)}  # the colony's level and its yield of each resource, by the wonder's level
CAPITAL_CRIME = 3


def site_of(state: State, name: str) -> str | None:
    return next((label for label, system in state.charted() if system.wonder == name), None)


def is_finished(state: State, name: str) -> bool:
    return any(it.wonder == name and it.eyes >= abilities()[name].levels for it in state.systems.values())


def _require_site(use: Use, label: str) -> str:
    """The ship that does the work."""
    state, player, name, system = use.state, use.player, use.name, use.state.at(label)
    site = site_of(state, name)
    use.needs(site in (None, label), f"There is only one {name}, and it is in {site}.")
    use.needs(not is_finished(state, name), f"The {name} is finished.")
    if site:
        use.needs(system.holder == player.name, f"The {name} is {system.holder}'s.")
    elif name in SITES:
        use.needs(system.kind == SITES[name] and not system.wonder, f"The {name} is built on {SITES[name]}.")
    else:
        fits = system.kind == "supernova" or (system.kind == "planet" and system.owner == player.name)
        use.needs(fits and not system.wonder, f"The {name} takes the place of a colony of yours, or of a supernova.")
    places = [label, *(state.neighbors(label) if system.kind == "supernova" else ())]
    ships = [ship for place in places for ship in surveyors(state, player, place)]
    use.play.insist(ships, "space-wonders", f"That needs a research ship {'beside' if places[1:] else 'in'} {label}.")
    for other in (*state.others(player.name), state.neutral):
        there = other.pieces_at(label, "f") or system.guards.get(other.name)
        use.play.require(not there, "wonder-control", f"{other.name} has a fleet or guard in {label}.")
    return ships[0]


def build(use: Use, hex: str) -> None:
    play, state, player, name = use.play, use.state, use.player, use.name
    use.check()
    require_technology(play, player, "megastructures", "A space wonder", "space-wonders")
    ship = _require_site(use, hex)
    if player.named_for.get("grand symposium") == name and holds(state, player, "grand symposium"):
        for of in use.bill.keys() - {icon(state, name, "research")}:
            use.bill.add(of, "grand symposium", -(use.bill.due(of) // 2), "grand-symposium")
    system = state.chart(hex)
    level = system.eyes + 1 if system.wonder else 1
    use.begin(f"{player.name} builds level {level} of the {name} in {hex}.")
    with scoring(play):
        if name == "stellar swarm" and system.owner:
            play.instruct(f"Take the colony and all its buildings off {hex}.")
            system.vacate()
            system.kind, system.yields = "deep space", []
        system.wonder, system.eyes, system.keeper = name, level, player.name
        if name == "void habitat":
            furnish_habitat(system)
    play.instruct(f"Turn the white die in {hex} to {level}.")
    if is_finished(state, name):
        award(play, player, abilities()[name].points, name, use.rule)
        if name == "singularity extraction":
            system.kind = "supernova"
            player.pieces[ship].cargo.append("singularity")
            play.instruct(
                f"Swap the black hole for a supernova, and put a black cube on {ship}: `use singularity {ship}`."
            )


def furnish_habitat(system: System) -> None:
    system.level, each = HABITAT[min(max(1, system.eyes), len(HABITAT))]
    system.kind, system.yields = "planet", [resource for resource in RESOURCES for _ in range(each)]
    system.owner, system.founder, system.keeper = system.holder, system.founder or system.holder, None


def _sites(state: State, player: Player) -> Iterator[str]:
    for label in dict.fromkeys(player.pieces[name].at for name in player.named("rf")):
        yield label
        yield from (near for near in state.neighbors(label) if state.at(near).kind == "supernova")


for _name in ("stellar swarm", *SITES):
    procedures.used(_name, "HEX", hex=hex_among(of_player(_sites)))(build)


@procedures.used("grand symposium", "WONDER", wonder=WONDER)
def convene(use: Use, wonder: str) -> None:
    named = use.player.named_for.get(use.name)
    use.expects(not named or is_finished(use.state, named), f"The symposium is on the {named}, until that is finished.")
    use.expects(not is_finished(use.state, wonder), f"The {wonder} is finished.")
    use.begin(f"The {wonder} costs {use.player.name} half, except in research.")
    use.player.named_for[use.name] = wonder


def _carriers(state: State, player: Player) -> list[str]:
    return [name for name in player.named() if "singularity" in player.pieces[name].cargo]


@procedures.used("singularity", "PIECE", piece=PIECE.offering(of_player(_carriers)))
def detonate(use: Use, piece: str) -> None:
    play, state, player = use.play, use.state, use.player
    ship = piece_of(play, player, piece)
    use.needs("singularity" in ship.cargo, f"{piece} carries no singularity.")
    blast = [ship.at, *state.neighbors(ship.at)]
    use.begin(f"The singularity swallows {', '.join(blast)}.")
    settled = [it for it in state.players if state.planets(it)]
    with scoring(play):
        for label in blast:
            _lay_waste(use, label)
    if ship.at != CENTER and not state.at(ship.at).owner:
        state.chart(ship.at).kind, state.chart(ship.at).yields = "black hole", []
    play.instruct(f"Clear those hexes, and lay a black hole on {ship.at}. Enter the units lost there with `lose`.")
    if not is_clan(player):
        player.sanctions = max(player.sanctions, CAPITAL_CRIME)
        play.report(player.name, f"sanction level {player.sanctions}")
    state.kosme_target = player.name
    play.warn(f"Next round the Kosme fleet comes for {player.name}, and the Omega crisis begins.")
    for owner in settled:
        if not state.winners:
            check_last_planet(play, owner)


def _lay_waste(use: Use, label: str) -> None:
    """A wonder outlasts even this."""
    state = use.state
    for side in (*state.players, state.neutral):
        for name in side.pieces_at(label):
            remove(use.play, side, name, to=None if side is use.player else use.player)
    if old := state.systems.get(label):
        state.systems[label] = new = System("planet" if old.owner else old.kind, old.yields)
        new.marks = [mark for mark in old.marks if mark in ("mother seed", "researched")]
        if old.wonder:
            new.wonder, new.eyes, new.keeper = old.wonder, old.eyes, old.keeper
            new.owner, new.founder, new.level = old.owner, old.founder, old.level
