"""What the table sees of the game."""

from referee.blocks import Block, Card, Cards, Colour, Grid, Line
from referee.engine.game import Figure
from referee.english import counted, joined, plural, shown, victory
from referee.games.tiny_epic_galaxies.actions import legal_lines
from referee.games.tiny_epic_galaxies.components import (
    CULTURE,
    ENERGY,
    FOLLOW_COST,
    LEVELS,
    RESOURCES,
    TOP_LEVEL,
    Planet,
)
from referee.games.tiny_epic_galaxies.missions import SOURCE, mission_vp, missions
from referee.games.tiny_epic_galaxies.resources import harvest
from referee.games.tiny_epic_galaxies.rogue_mat import mat_view
from referee.games.tiny_epic_galaxies.scoring import is_ending, vp, winners
from referee.games.tiny_epic_galaxies.state import Player, State
from referee.games.tiny_epic_galaxies.steps import Actor
from referee.games.tiny_epic_galaxies.upgrading import price
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.games.tiny_epic_galaxies.wording import RETAIL_NOTE, action_text, is_retail, planet_text

VIEWS = ("row", "levels", "colonies")
MISSIONS = "missions"
PLANET_HEADINGS = ("Planet", "Gives", "Track", "VP")
COLOURS: dict[str, Colour] = {ENERGY: "yellow", CULTURE: "purple"}


def scores(state: State) -> str:
    return ", ".join(f"{player.name} {vp(state, player)}" for player in state.players)


def standing(state: State) -> str:
    if won := winners(state):
        return f"{victory(won)} {scores(state)}."
    if not state.started:
        return f"{state.turn.player} starts, once the planets are named."
    if state.revealing:
        return f"Before the missions: {scores(state)}."
    player, turn = state.roller, state.turn
    dice = f"Dice: {counted(turn.pool)}." if turn.pool else "No dice are left to use before `end`."
    parts = [f"{player.name}'s turn ({player.energy} energy, {player.culture} culture).", dice, _followers(state)]
    return " ".join(filter(None, [*parts, "This is the last round." if is_ending(state) else ""]))


def _followers(state: State) -> str:
    lead = state.lead
    if lead is None:
        return ""
    cost = state.turn.cost_of(lead)
    able = [it.name for it in state.rivals(lead.player) if lead.is_open_to(it.name) and it.culture >= cost]
    able = [name for name in able if any(legal_lines(Actor(STEPS, state, name, following=True), lead.face))]
    if not able:
        return ""
    terms = {0: " for free", FOLLOW_COST: ""}.get(cost, f" for {cost} culture")
    roller = state.turn.player
    if state.turn.late:
        return f"Until the roll, {joined(able)} may still `follow` {lead.face}{terms}."
    how = f" {roller} must type `follow`, or it takes a die." if roller in able else ""
    return f"{joined(able)} may follow {lead.face}{terms}.{how}"


def orbit_labels(player: Player) -> list[str]:
    return [f"{planet} at {space}" for planet, space in sorted(player.orbits.items())]


def figures(state: State) -> dict[str, Figure]:
    turn, lead = state.turn, state.lead
    found: dict[str, Figure] = {"Turn": turn.player, "Round": state.round, "Row": state.row}
    for player in state.players:
        name = player.name
        found |= {f"{name}'s {resource}": player.held(resource) for resource in RESOURCES}
        found |= {f"{name}'s level": player.level, f"{name}'s VP": vp(state, player)}
        found |= {f"{name}'s colonies": player.colonies, f"{name}'s ships at home": player.home}
        found |= {f"{name}'s landed ships": player.landed, f"{name}'s orbiting ships": orbit_labels(player)}
    if state.is_retail:
        found["Edition"] = "retail"
    if state.is_solo:
        found["Dice lost next turn"] = state.dice_lost
    return found | {
        "Dice": turn.pool,
        "Rerolls": turn.rerolls,
        "Converter used": shown(turn.converted),
        "To follow": lead.face if lead else "",
        "This turn's effects": _turn_effects(state),
        "Defined planets": [planet_text(STEPS, planet).rstrip(".") for planet in state.defined],
        "Winners": winners(state),
    }


def _turn_effects(state: State) -> list[str]:
    tolls = [f"{toll.player} gains 1 {toll.resource} per follow" for toll in state.turn.tolls]
    return tolls + ([f"following costs {state.turn.follow_cost}"] if state.turn.taxed else [])


def show(state: State, thing: str | None) -> list[Block]:
    """A player may share a name with a planet or a view, and then both are shown."""
    if thing is None:
        return _table(state)
    blocks = _player(state, state.player(thing)) if thing in state.names else []
    if thing in state.planets:
        blocks += _planet(state, state.planets[thing])
    if thing == state.rogue.name and state.is_solo:
        blocks += mat_view(state)
    if thing == MISSIONS and state.has_missions:
        rows = [(it.name, it.reward, it.goal) for it in missions().values()]
        blocks += [Grid(rows, ("Mission", "Gives", "For")), Line(SOURCE, "quiet")]
    elif thing == "row":
        blocks += row_view(state)
    elif thing == "levels":
        levels = [(level, it.cost or "-", it.dice, it.ships, it.vp) for level, it in LEVELS.items()]
        blocks.append(Grid(levels, ("Level", "Cost", "Dice", "Ships", "VP")))
    elif thing == "colonies":
        for player in state.players:
            blocks += [Line(f"{player.name}: {counted(player.colonies)}", "heading"), _colonies(state, player)]
        blocks += _source([state.planets[name] for name in state.colonized])
    return blocks


def _table(state: State) -> list[Block]:
    players = [
        (it.name, vp(state, it), it.level, it.energy, it.culture, it.home, counted(it.colonies, "-"))
        for it in state.players
    ]
    blocks: list[Block] = [
        Line(f"Tiny Epic Galaxies, round {state.round}", "heading"),
        Grid(players, ("", "VP", "Level", "Energy", "Culture", "Home", "Colonies")),
        *(Cards("Colonies", _faces(state, it.colonies), it.name, as_text=()) for it in state.players if it.colonies),
    ]
    if state.row:
        row = [state.planets[name] for name in state.row]
        rows = [(*_figures(it), ", ".join(_ships(state, it.name)) or "-") for it in row]
        blocks += [
            Cards("Row", _faces(state, state.row), as_text=[Grid(rows, (*PLANET_HEADINGS, "Ships"))]),
            *_source(row, "`show row` has the actions."),
        ]
    if state.over and state.has_missions:
        revealed = [f"{it.name} {it.mission} +{mission_vp(state, it)}" for it in state.playing if it.mission]
        blocks.append(Line(f"Missions: {', '.join(revealed) or 'none'}."))
    if state.started and not (state.over or state.revealing or state.roller.is_rogue):
        turn = state.turn
        reroll = f"A reroll {'costs 1 energy' if turn.rerolls else 'is free'}"
        converter = f"the converter is {'used' if turn.converted else 'unused'}"
        blocks.append(Line(f"{joined([reroll, converter, *_turn_effects(state)])}."))
    return [*blocks, Line(standing(state), "standing")]


def _figures(planet: Planet) -> tuple[str, str, str, int]:
    return planet.name, planet.resource, f"{planet.track} {planet.length}", planet.vp


def _faces(state: State, names: list[str]) -> list[Card]:
    return [
        Card(
            name=it.name,
            kind=f"{it.resource} planet",
            effect=action_text(STEPS, it),
            figures={it.track: it.length, "VP": it.vp},
            colour=COLOURS.get(it.resource),
            notes=_ships(state, it.name),
        )
        for it in (state.planets[name] for name in names)
    ]


def _ships(state: State, planet: str) -> list[str]:
    orbiting = sorted((it for it in state.players if planet in it.orbits), key=lambda it: -it.orbits[planet])
    landed = [f"{it.name} landed" for it in state.players if planet in it.landed]
    return [f"{it.name} at {it.orbits[planet]}" for it in orbiting] + landed


def _source(planets: list[Planet], more: str = "") -> list[Block]:
    note = "These are retail cards; `define` corrects one." if any(map(is_retail, planets)) else ""
    return [Line(f"{note} {more}".strip(), "tip")] if note or more else []


def row_view(state: State) -> list[Block]:
    row = [state.planets[name] for name in state.row]
    if not row:
        return [Line("No planet is face up.")]
    rows = [(*_figures(it), action_text(STEPS, it)) for it in row]
    return [Cards("Row", _faces(state, state.row), as_text=[Grid(rows, (*PLANET_HEADINGS, "Action"))]), *_source(row)]


def _colonies(state: State, player: Player) -> Cards:
    cards = _faces(state, player.colonies)
    rows = [(it.name, f"{it.figures['VP']} VP", it.effect) for it in cards]
    return Cards("Colonies", cards, player.name, as_text=[Grid(rows)])


def _player(state: State, player: Player) -> list[Block]:
    planets, chart = state.planets, state.chart(player)
    ships = [f"{player.home} at home", *(f"on {name}" for name in player.landed)]
    ships += [f"orbiting {name} at {space} of {planets[name].length}" for name, space in sorted(player.orbits.items())]
    next_level = f"the next costs {price(player)}" if player.level < TOP_LEVEL else "the highest"
    if player.is_rogue:
        next_level = f"it rises when its turn ends with {chart.cost} energy"
    rows = [("Level", f"{player.level}: {chart.dice} dice, {plural(chart.ships, 'ship')}; {next_level}")]
    rows += [(it.title(), f"{player.held(it)}; a die brings {harvest(state, player, it).total}") for it in RESOURCES]
    rows += [("Ships", ", ".join(ships)), ("Colonies", counted(player.colonies))]
    return [
        Line(f"{player.name}: {vp(state, player)} VP", "heading"),
        Grid(rows),
        _colonies(state, player),
        *_source([planets[name] for name in player.colonies]),
    ]


def _planet(state: State, planet: Planet) -> list[Block]:
    ships = ", ".join(_ships(state, planet.name))
    blocks: list[Block] = [
        Cards(planet.name, _faces(state, [planet.name]), as_text=[Line(planet_text(STEPS, planet))]),
        Line(f"It is {state.whereabouts(planet.name)}{f', with {ships}' if ships else ''}."),
    ]
    return blocks + ([Line(f"{RETAIL_NOTE} {planet.doubt}".strip(), "quiet")] if is_retail(planet) else [])
