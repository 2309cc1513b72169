"""What `show` shows: no jobs, projects, techs or upgrades."""

from collections.abc import Callable
from itertools import combinations

from referee.blocks import Block, Grid, Line
from referee.engine.sums import Sum
from referee.engine.visibility import OWNER_AND_HOST
from referee.english import counted, joined
from referee.games.galactic_senate.board import galaxy
from referee.games.galactic_senate.board.settling import next_in_setup
from referee.games.galactic_senate.economy import civilian, production, provisions
from referee.games.galactic_senate.inputs.gaps import Gaps, known_figure, public_definitions
from referee.games.galactic_senate.inputs.naming import LEADER, UNIT, kind_of
from referee.games.galactic_senate.military import space_battles
from referee.games.galactic_senate.model.effects import effects_of, in_english
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.state import STOCKS, Player, State
from referee.games.galactic_senate.views.guidance import standing
from referee.games.galactic_senate.views.public_figures import (
    leaders_listed,
    relation_between,
)
from referee.games.galactic_senate.views.star_map import described, pieces_listed, star_map, star_system, with_cargo
from referee.render.wording import contents

TOPICS = ("map", "battle", "defs")


def known(state: State, sum: Callable[[Gaps], Sum]) -> str:
    """`?` while a figure is missing."""
    gaps = Gaps(state)
    total = sum(gaps).total
    return "?" if gaps.missing else str(total)


def guarded(figure: str | int, viewer: str | None, player: Player) -> str | int:
    """For a sum from which another seat could work out jobs or upgrades."""
    return figure if OWNER_AND_HOST.allows(viewer, player.name) else "secret"


def things(state: State) -> list[str]:
    named = [it.name for it in state.planets] + [it.name for it in state.leaders] + [it.name for it in state.units]
    return [*state.names, *TOPICS, *state.systems, *named]


def show(state: State, thing: str | None, viewer: str | None = None) -> list[Block]:
    if thing is None:
        return _table(state)
    if thing in state.names:
        return _player(state, state.player(thing), viewer)
    if thing in TOPICS:
        return {"map": _map, "battle": _battle, "defs": _definitions}[thing](state)
    if thing in state.systems:
        return _system(state, thing)
    kind = kind_of(thing, state)
    if kind == "unit":
        return _unit(state, UNIT.read(thing, state))
    if kind == "leader":
        return _leader(state, LEADER.read(thing, state))
    return _planet(state, state.planet(thing))


def _unit(state: State, unit: Unit) -> list[Block]:
    figures = _as_typed(state.defs.get(unit.model, {}))
    return [Line(f"{unit.owner}'s {pieces_listed([unit])} at {unit.at}", "heading"), Line(figures or "No figures yet.")]


def _as_typed(figures: dict[str, int | str]) -> str:
    return " ".join(f"{key}={value}" for key, value in figures.items())


def _leader(state: State, leader: Leader) -> list[Block]:
    post = f"at {leader.at}" if leader.at else "not posted"
    does = f"; {in_english(effects)}" if (effects := effects_of(state, leader.name)) else ""
    return [Line(f"{leader.owner}'s leader {leader.name}: {leader.state}, {post}{does}.")]


def _planet(state: State, planet: Planet) -> list[Block]:
    return [Line(f"{planet.name} in {planet.system}, {planet.owner}'s", "heading"), Line(described(state, planet))]


def _table(state: State) -> list[Block]:
    rows = [
        (
            it.name, it.ga, it.cr, it.intel, len(state.colonies_of(it.name)), provisions.population(state, it).total,
            len(state.ships(it.name)), ", ".join(it.chits) or "-",
        )
        for it in state.players
    ]  # fmt: skip
    pairs = [(f"{one} and {other}", relation_between(state, one, other)) for one, other in combinations(state.names, 2)]
    return [
        Line(f"Galactic Senate, round {state.round}{f'; {state.ruler} rules' if state.ruler else ''}", "heading"),
        Grid(rows, ("", "GA", "CR", "Intel", "Colonies", "Pop", "Ships", "Chits flipped")),
        Grid([pair for pair in pairs if pair[1] != "no treaty"]),
        *(_battle(state) if state.battle else [Line("Also: `show map`, `show defs`, `show NAME`.", "tip")]),
        Line(standing(state) or next_in_setup(state), "standing"),
    ]


def empire(state: State, player: Player, holdings: list[tuple[str, str]], viewer: str | None) -> list[Block]:
    """A player's stocks and accounts, then the rows of `holdings` that aren't empty."""
    upkeep = known(state, lambda gaps: civilian.upkeep(gaps, player))
    maintenance = known(state, lambda gaps: production.maintenance(gaps, player))
    reserved = f", {player.reserved} LP reserved" if player.reserved else ""
    rows = [
        ("Each round", f"revenue {civilian.revenue(state, player).total} CR, upkeep {upkeep} CR"),
        ("Production", f"maintenance {guarded(f'{maintenance} LP', viewer, player)}{reserved}"),
        ("Leaders", ", ".join(leaders_listed(state, player))),
        *holdings,
    ]
    stocks = ", ".join(f"{getattr(player, stock)} {label}" for stock, label in STOCKS.items())
    return [Line(f"{player.name}: {stocks}", "heading"), Grid([row for row in rows if row[1]])]


def _player(state: State, player: Player, viewer: str | None) -> list[Block]:
    name = player.name
    fleets = dict.fromkeys(ship.at for ship in state.ships(name))
    grudges = [
        f"{colour} against {joined(held)}" for colour, held in (("yellow", player.yellow), ("red", player.red)) if held
    ]
    rows = [(it.name, f"in {it.system}: {described(state, it)}") for it in state.planets_of(name)]
    rows += [(f"Ships at {system}", pieces_listed(with_cargo(state, state.ships(name, system)))) for system in fleets]
    rows += [
        ("No hiring", f"before round {player.ban + 1}" if player.ban >= state.round else ""),
        ("In range", ", ".join(galaxy.in_range(state, name))),
        ("In contact", "; ".join(f"{it} ({relation_between(state, name, it)})" for it in galaxy.contacts(state, name))),
        ("Casus belli", "; ".join(grudges)),
        ("Chits flipped", counted(player.chits, "")),
    ]
    return empire(state, player, rows, viewer)


def _map(state: State) -> list[Block]:
    return [star_map(state) if state.systems else Line("The map is empty. `link A B DISTANCE` adds systems.")]


def _system(state: State, system: str) -> list[Block]:
    def supplied(name: str) -> str:
        has = known(state, lambda gaps: galaxy.supply(gaps, name, system))
        return f"in {name}'s range: supply {has}, needed {galaxy.demand(state, name, system).total}"

    lines = contents(star_map(state), star_system(state, system)) + [
        supplied(name) for name in state.names if system in galaxy.in_range(state, name)
    ]
    return [Line(system, "heading"), Grid([[text] for text in lines])]


def _battle(state: State) -> list[Block]:
    battle = state.battle
    if battle is None:
        return [Line("No battle is on.")]

    def row(unit: Unit) -> tuple[str, ...]:
        mp = known(state, lambda gaps: space_battles.mp_left(gaps, battle, unit))
        defence = known(state, lambda gaps: space_battles.defence(gaps, battle, unit))
        armour = known_figure(state, unit, "armour") or "?"
        short = "short of supply" if space_battles.is_short(battle, unit) else ""
        return unit.owner, unit.name, mp, defence, f"{unit.damage} of {armour}", short

    rows = [row(unit) for side in battle.sides for unit in state.side_forces(battle, side)]
    return [Line(f"Battle at {battle.system}", "heading"), Grid(rows, ("", "Unit", "MP left", "Defence", "Damage", ""))]


def _definitions(state: State) -> list[Block]:
    rows = [(thing, _as_typed(values)) for thing, values in public_definitions(state).items()]
    note = Line("Techs are left out, as research is secret. `? gaps` lists what can be defined.", "quiet")
    return [Line("The table's own figures" if rows else "No figures to show yet.", "heading"), Grid(rows), note]


def outlook(state: State) -> list[Block]:
    return [Line(next_in_setup(state), "standing")] if state.phase == "setup" else []
