"""What the table sees of the game: no jobs, projects, techs or upgrades."""

from collections.abc import Callable, Iterable
from itertools import combinations

from referee.engine.game import Figure
from referee.engine.sums import Sum
from referee.games.galactic_senate import civilian, combat, galaxy, production
from referee.games.galactic_senate.gaps import Figures, defined
from referee.games.galactic_senate.settling import next_in_setup
from referee.games.galactic_senate.sheet import SHEET
from referee.games.galactic_senate.state import ACTIONS, STOCKS, Planet, Player, State, Unit
from referee.views import Block, Grid, Line, counted, joined

ASKED_ONCE = "A figure that the sheet lacks is asked for once. `keep NAME` saves them all."
SPEAKING = "A line is spoken by the player at the prompt, unless it starts with `NAME:`."
STATUS_WIDTH = 77
TOPICS = ("map", "battle", "defs")
_NEXT = {
    "events": "Resolve the event, then `end` for revenue and upkeep.",
    "civilian": "`tax`, `scrap`, `halve` or `fire` if need be, then `end`.",
    "provisions": "Whoever is short may `scrap` or `halve` for FP, then `end`.",
    "senate": "`vote`, `bid`, `elect`, `seal vote` or `seal bids`; then `end`.",
    "achievements": "`score CATEGORY NAME N, NAME N` for each, then `end`.",
}
_VERBS = {
    "production": "`build`, `repair` or `reserve`",
    "diplomacy": "`treaty`, `sell`, `give`, `spy` or `war`",
    "research": "`research TECH RP`",
    "movement": "`move`, `colonize`, `fight` or `transfer`",
    "empire": "`hire`, `upgrade`, `morale` or `capital`",
}


def introduction(state: State) -> list[Block]:
    last = state.names[-1]
    return [
        Line("Set up as your rulebook says: we have only its reference sheet.", "hands"),
        Line(f"Then type it in, with names of your own. {SPEAKING}"),
        Grid(
            [
                ("link Sol Vega 2, Vega Mira 1", "systems and their distance chits"),
                ("home", "asks for the next homeworld, field by field"),
                ("home Terra Sol ocean f=2 w=1 s=1", "or at once: farmers, workers, scientists"),
                (f"{last}: add 2 scout at Sol", "starting units"),
                (f"{last}: gain 5 cr", "starting stocks: cr, ga, intel"),
                ("end", "once everything is in"),
            ]
        ),
        Line(ASKED_ONCE),
    ]


def _in_full(state: State) -> str:
    return ", ".join(f"{player.name} {player.ga} GA" for player in state.players)


def scores(state: State) -> str:
    """To fit the status bar, names are cut short, and then the players with least GA are left out."""
    room = STATUS_WIDTH - max(map(len, state.names)) - len(f" to act | round {state.round}, {state.phase} | ")
    ranked = sorted(state.players, key=lambda player: -player.ga)
    longest = max(map(len, state.names))
    shorter = (cut for cut in range(longest - 1, 2, -1) if len({name[:cut] for name in state.names}) == len(ranked))
    cuts = [longest, *shorter]
    forms = [_in_full(state)]
    forms += ["GA " + ", ".join(f"{it.name[:cut]} {it.ga}" for it in state.players) for cut in cuts]
    forms += [
        "GA " + ", ".join(f"{it.name[: cuts[-1]]} {it.ga}" for it in ranked[:count]) + " …"
        for count in range(len(ranked) - 1, 0, -1)
    ]
    return next((form for form in forms if len(form) <= room), forms[-1])


def standing(state: State) -> str:
    if state.winners:
        return f"{joined(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}! {_in_full(state)}."
    if state.battle:
        return f"Battle at {state.battle.system}, {state.turn}'s turn: `attack`, `step`, `pass` or `cease`."
    now = f"Round {state.round}{' (the last)' * state.last_round}, {state.phase}"
    if state.phase == "setup":
        return ""  # the next step is said once, with each homeworld
    waiting = state.still_to_flip
    if state.action and state.phase in ACTIONS:
        player = state.player(state.action.player)
        stock = {"production": f"{player.lp} LP", "research": f"{player.rp} RP"}.get(state.phase, f"{player.cr} CR")
        intel = f", {max(0, player.intel - state.action.staked)} Intel" * (state.phase == "diplomacy")
        then = f"`{waiting[0]}: flip`" if waiting else "`NAME: flip` or `end`"
        return f"{now}: {player.name} has {stock}{intel}. Type {_VERBS[state.phase]}; then {then}."
    if waiting:
        return f"{now}. Still to flip: {joined(f'`{name}: flip`' for name in waiting)}."
    if state.phase == "events" and not any(player.laid for player in state.players):
        return f"{now}. `seal chits` if you like, then `end` for the income."
    if state.phase in ACTIONS and all(player.laid for player in state.players):
        return f"{now}. `NAME: flip wild`, or `end`."
    return f"{now}. {_NEXT.get(state.phase, '`NAME: flip` if you chose it (or `flip wild`), else `end`.')}"


def figures(state: State) -> dict[str, Figure]:
    found: dict[str, Figure] = {
        "Round": state.round,
        "Phase": state.called(state.phase),
        "Last round": "yes" * state.last_round,
    }
    found |= {"Open action": state.action.player if state.action else "", "Ruler": state.ruler or ""}
    found |= {"Battle": f"{state.battle.system}, {state.turn}'s turn" if state.battle else ""}
    found |= {"Motion": state.this_round.motion or "", "Systems": state.systems}
    for player in state.players:
        name = player.name
        found |= {f"{name}'s {label}": getattr(player, stock) for stock, label in STOCKS.items()}
        found |= {f"{name}'s {key} bonus": getattr(player.bonus, key) for key in player.bonus.__struct_fields__}
        found |= {f"{name}'s {key}": getattr(player, key) or "" for key in ("capital", "ban")}
        found |= {f"{name}'s reserved LP": player.reserved, f"{name}'s FP from scrap": player.food}
        found |= {f"{name}'s flipped chits": player.chits, f"{name}'s explored systems": player.explored}
        found[f"{name}'s chits"] = "sealed" * bool(player.laid)
        found |= {f"{name}'s yellow casus belli": player.yellow, f"{name}'s red casus belli": player.red}
        found[f"{name}'s leaders"] = _leaders(state, player)
    found |= {f"{one} and {other}": _relation(state, one, other) for one, other in combinations(state.names, 2)}
    found |= {f"Link {' to '.join(link.between)}": link.distance for link in state.links}
    for planet in state.planets:
        found[f"{planet.owner}'s planets"] = [it.name for it in state.planets_of(planet.owner)]
        found |= {f"{planet.name}'s population": planet.pop or "", f"{planet.name}'s morale": planet.morale or ""}
        found[f"{planet.name}'s potential"] = "" if planet.potential is None else planet.potential
    for owner, place in dict.fromkeys((unit.owner, unit.at) for unit in state.units):
        found[f"{owner}'s units at {place}"] = [_piece(unit) for unit in state.units_of(owner) if unit.at == place]
    found |= {f"{unit.name}'s damage": unit.damage for unit in state.units if unit.damage}
    return found | {
        f"{thing}.{key}": value for thing, values in _public(state).items() for key, value in values.items()
    }


def _public(state: State) -> dict[str, dict[str, int | str]]:
    """A tech's cost would give its name away."""
    shown = {thing: {key: it for key, it in values.items() if key != "rp"} for thing, values in state.defs.items()}
    return {thing: shown[thing] for thing in sorted(shown, key=str.lower) if shown[thing]}


def _relation(state: State, one: str, other: str) -> str:
    relation = state.relation(one, other)
    if relation.war:
        return "at war"
    return f"level {relation.level}, {SHEET.treaties[relation.level - 1]}" if relation.level else "no treaty"


def _leaders(state: State, player: Player) -> list[str]:
    return [
        f"{it.name}{f' at {it.at}' if it.at else ''}{' (inactive)' * (it.state == 'inactive')}"
        for it in state.leaders_of(player.name)
    ]


def _piece(unit: Unit) -> str:
    return f"level {unit.number} station" if unit.is_station else unit.name


def pieces(units: Iterable[Unit]) -> str:
    return ", ".join(_piece(unit) + f" ({unit.damage} damage)" * bool(unit.damage) for unit in units)


def known(state: State, sum: Callable[[Figures], Sum]) -> str:
    """`?` while a figure is missing."""
    reader = Figures(state)
    total = sum(reader).total
    return "?" if reader.missing else str(total)


def things(state: State) -> list[str]:
    named = [it.name for it in state.planets] + [it.name for it in state.leaders] + [it.name for it in state.units]
    return [*state.names, *TOPICS, *state.systems, *named]


def show(state: State, thing: str | None) -> list[Block]:
    if thing is None:
        return _table(state)
    if thing in state.names:
        return _player(state, state.player(thing))
    if thing in TOPICS:
        return {"map": _map, "battle": _battle, "defs": _definitions}[thing](state)
    if thing in state.systems:
        return _system(state, thing)
    for unit in (it for it in state.units if it.name == thing):
        stats = " ".join(f"{key}={value}" for key, value in state.defs.get(unit.model, {}).items())
        return [Line(f"{unit.owner}'s {pieces([unit])} at {unit.at}", "heading"), Line(stats or "No figures yet.")]
    for leader in (it for it in state.leaders if it.name == thing):
        return [
            Line(
                f"{leader.owner}'s leader {thing}: {leader.state}, {f'at {leader.at}' if leader.at else 'not posted'}."
            )
        ]
    planet = state.planet(thing)
    return [Line(f"{thing} in {planet.system}, {planet.owner}'s", "heading"), Line(described(state, planet))]


def _table(state: State) -> list[Block]:
    rows = [
        (
            it.name, it.ga, it.cr, it.intel, len(state.colonies_of(it.name)), civilian.population(state, it).total,
            len(state.ships(it.name)), ", ".join(it.chits) or "-",
        )
        for it in state.players
    ]  # fmt: skip
    pairs = [(f"{one} and {other}", _relation(state, one, other)) for one, other in combinations(state.names, 2)]
    return [
        Line(f"Galactic Senate, round {state.round}{f'; {state.ruler} rules' if state.ruler else ''}", "heading"),
        Grid(rows, ("", "GA", "CR", "Intel", "Colonies", "Pop", "Ships", "Chits flipped")),
        Grid([pair for pair in pairs if pair[1] != "no treaty"]),
        *(_battle(state) if state.battle else [Line("Also: `show map`, `show defs`, `show NAME`.", "quiet")]),
        Line(standing(state) or next_in_setup(state), "standing"),
    ]


def described(state: State, planet: Planet) -> str:
    parts = [f"{planet.terrain or 'outpost'}{' homeworld' * state.is_homeworld(planet)}"]
    parts += ["capital"] * (state.player(planet.owner).capital == planet.name and not state.is_homeworld(planet))
    parts += [f"pop {planet.pop}"] * planet.is_colony + [f"morale {planet.morale:+}"] * bool(planet.morale)
    parts += [pieces([it]) for it in state.units if it.at == planet.name and it.owner == planet.owner]
    parts += [f"{it.owner}'s {pieces([it])}" for it in state.troops(planet) if it.owner != planet.owner]
    return ", ".join(parts)


def empire(state: State, player: Player, holdings: list[tuple[str, str]]) -> list[Block]:
    """A player's stocks and accounts, then the rows of `holdings` that aren't empty."""
    upkeep = known(state, lambda reader: civilian.upkeep(reader, player))
    maintenance = known(state, lambda reader: production.maintenance(reader, state.units_of(player.name)))
    rows = [
        ("Each round", f"revenue {civilian.revenue(state, player).total} CR, upkeep {upkeep} CR"),
        ("Production", f"maintenance {maintenance} LP{f', {player.reserved} LP reserved' * bool(player.reserved)}"),
        ("Leaders", ", ".join(_leaders(state, player))),
        *holdings,
    ]
    stocks = ", ".join(f"{getattr(player, stock)} {label}" for stock, label in STOCKS.items())
    return [Line(f"{player.name}: {stocks}", "heading"), Grid([row for row in rows if row[1]])]


def _player(state: State, player: Player) -> list[Block]:
    name = player.name
    fleets = dict.fromkeys(ship.at for ship in state.ships(name))
    grudges = [
        f"{colour} against {joined(held)}" for colour, held in (("yellow", player.yellow), ("red", player.red)) if held
    ]
    rows = [(it.name, f"in {it.system}: {described(state, it)}") for it in state.planets_of(name)]
    rows += [(f"Ships at {system}", pieces(state.ships(name, system))) for system in fleets]
    rows += [
        ("No hiring", f"before round {player.ban + 1}" * (player.ban >= state.round)),
        ("In range", ", ".join(galaxy.in_range(state, name))),
        ("In contact", "; ".join(f"{it} ({_relation(state, name, it)})" for it in galaxy.contacts(state, name))),
        ("Casus belli", "; ".join(grudges)),
        ("Chits flipped", counted(player.chits, "")),
    ]
    return empire(state, player, rows)


def _contents(state: State, system: str) -> list[str]:
    ends = ((it.between[it.between[0] == system], it.distance) for it in state.links if system in it.between)
    lines = [f"↔ {', '.join(f'{other} {distance}' for other, distance in ends) or 'no links'}"]
    lines += [f"{it.owner}'s {it.name}: {described(state, it)}" for it in state.planets if it.system == system]
    return lines + [f"{name}'s ships: {pieces(ships)}" for name in state.names if (ships := state.ships(name, system))]


def _map(state: State) -> list[Block]:
    rows = [
        (system * (row == 0), text) for system in state.systems for row, text in enumerate(_contents(state, system))
    ]
    if not rows:
        return [Line("The map is empty. `link A B DISTANCE` adds systems.")]
    return [Grid(rows, ("System", "Links with their distance, planets and fleets"))]


def _system(state: State, system: str) -> list[Block]:
    def supplied(name: str) -> str:
        has = known(state, lambda reader: galaxy.supply(reader, name, system))
        return f"in {name}'s range: supply {has}, needed {galaxy.demand(state, name, system).total}"

    lines = _contents(state, system) + [
        supplied(name) for name in state.names if system in galaxy.in_range(state, name)
    ]
    return [Line(system, "heading"), Grid([[text] for text in lines])]


def _battle(state: State) -> list[Block]:
    battle = state.battle
    if battle is None:
        return [Line("No battle is on.")]

    def row(unit: Unit) -> tuple[str, ...]:
        mp = known(state, lambda reader: combat.mp_left(reader, battle, unit))
        defence = known(state, lambda reader: combat.defence(reader, battle, unit))
        armour = defined(state, unit.model, "armour") or "?"
        short = "short of supply" if combat.is_short(battle, unit) else ""
        return unit.owner, unit.name, mp, defence, f"{unit.damage} of {armour}", short

    rows = [row(unit) for side in battle.sides for unit in state.forces(side, battle.system)]
    return [Line(f"Battle at {battle.system}", "heading"), Grid(rows, ("", "Unit", "MP left", "Defence", "Damage", ""))]


def _definitions(state: State) -> list[Block]:
    rows = [(thing, " ".join(f"{key}={it}" for key, it in values.items())) for thing, values in _public(state).items()]
    note = Line("Tech costs are left out, as research is secret. `? gaps` lists what can be defined.", "quiet")
    return [Line("The table's own figures" if rows else "No figures to show yet.", "heading"), Grid(rows), note]
