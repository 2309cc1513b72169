"""Homeworlds, colonies and outposts: free in the setup, and later bought."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.verbs import Verbs
from referee.games.galactic_senate.actions import (
    actor,
    by_anyone,
    open_action,
    pay,
    require_means,
    require_means_still,
    require_phase,
)
from referee.games.galactic_senate.board.colony_form import (
    JOBS_SECRET,
    NEW_OUTPOST,
    NEW_PLANET,
    PEOPLE,
    SITE,
    TERRAIN,
    ColonyForm,
    People,
    charted,
)
from referee.games.galactic_senate.board.galaxy import chart
from referee.games.galactic_senate.inputs.gap_questions import gap_value
from referee.games.galactic_senate.inputs.naming import (
    announce_new,
    require_unused,
    terrains,
    unused,
)
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import EVERYWHERE, Player, Senate, State
from referee.language.names import spelt

MOST_SITES = 20
verbs = Verbs(needs="map")
HOME_SUMMARY = "a homeworld; f= w= s= count the jobs, p= is potential"
BY_FIELD = "the same, asked field by field"


@verbs.add(
    "home PLANET SYSTEM TERRAIN [PEOPLE]",
    HOME_SUMMARY,
    seen_by=JOBS_SECRET,
    example="home Nova Rigel desert f=2 w=2 s=1 p=1",
    candidates=lambda _: ["home"],
    planet=NEW_PLANET,
    system=SITE,
    terrain=TERRAIN,
    people=PEOPLE,
)
def home(play: Senate, planet: str, system: str, terrain: str, people: People | None = None) -> None:
    player = actor(play)
    _require_homeless(play, player)
    found_home(play, player, planet, system, terrain, people or People())


@verbs.add("home", BY_FIELD)
def home_by_field(play: Senate) -> None:
    player = next_to_settle(play)
    form = ColonyForm(play, player.name, "homeworld")
    planet = form.name()
    found_home(play, player, planet, form.system(planet), form.terrain(planet), form.people(planet))


def next_to_settle(play: Senate) -> Player:
    """The speaker, or if nobody is named, the first player without a homeworld."""
    state = play.state
    player = state.player(state.homeless[0]) if state.homeless and not play.speaker else actor(play)
    play.act_for(player.name)
    _require_homeless(play, player)
    return player


def _require_homeless(play: Senate, player: Player) -> None:
    require_phase(play, "Naming a homeworld", "setup")
    homeless = play.state.homeless
    instead = f" For {homeless[0]}'s, start the line with `{homeless[0]}:`." if homeless else ""
    play.require(not player.home, "setup", f"{player.name} already has a homeworld, {player.home}.{instead}")


def found_home(play: Senate, player: Player, planet: str, system: str, terrain: str, people: People) -> None:
    found(play, player, planet, system, terrain, people)
    player.home = player.capital = planet
    if play.state.phase == "setup" and not play.state.is_brisk:
        play.say(next_in_setup(play.state))


def next_in_setup(state: State) -> str:
    if state.homeless:
        return f"Next is {state.homeless[0]}'s homeworld: `home`, or in one line, `{state.homeless[0]}: home ...`."
    return "Everyone has a homeworld. Type in whatever else you start with, then `end`."


@verbs.add(
    "colonize PLANET SYSTEM TERRAIN [PEOPLE]",
    "founds a colony, typed like `home`",
    seen_by=JOBS_SECRET,
    example="colonize Eden Vega gaia f=1 p=1",
    candidates=lambda state: by_anyone(state, lambda _: ["colonize"]),
    planet=NEW_PLANET,
    system=SITE,
    terrain=TERRAIN,
    people=PEOPLE,
)
def colonize(play: Senate, planet: str, system: str, terrain: str, people: People | None = None) -> None:
    state, player = play.state, actor(play)
    if state.phase != "setup":
        open_action(play, "Colonizing", "movement", "empire")
        system = charted(state, system)
        require_unused(play, planet, "planet")
        _require_site(play, player, system)
        _pay_for_colony(play, player)
    found(play, player, planet, system, terrain, people or People())


@verbs.add("colonize [in SYSTEM]", BY_FIELD, system=SITE)
def colonize_by_field(play: Senate, system: str = "") -> None:
    """Whatever would be refused in the end is refused before the first question."""
    state, player = play.state, actor(play)
    is_free = state.phase == "setup"
    if not is_free:
        open_action(play, "Colonizing", "movement", "empire")
        has_site = any(play.allows(_require_site, play, player, system) for system in state.systems)
        needed = "colony" if state.phase == "empire" else "ship"
        play.require(has_site, "colonizing", f"{player.name} has no {needed} to settle from.")
        if system:
            _require_site(play, player, charted(state, system))
        require_means(play, player, "cr", gap_value(play, _price(state).thing, "cost"), _price(state).rule)
    form = ColonyForm(play, player.name)
    planet = form.name()
    if not spelt(system, state.systems):
        system = form.system(planet, lambda it: None if is_free else _require_site(play, player, it))
    system = charted(state, system)
    terrain, people = form.terrain(planet), form.people(planet)
    if not is_free:
        require_means_still(play, player, gap_value(play, _price(state).thing, "cost"))
        _pay_for_colony(play, player)
    found(play, player, planet, system, terrain, people)


def _require_site(play: Senate, player: Player, system: str) -> None:
    if play.state.phase == "empire":
        here = any(colony.system == system for colony in play.state.colonies_of(player.name))
        play.require(here, "empire", f"A Colony Base needs a colony of {player.name}'s in {system}.")
    else:
        _require_ship(play, player, system)


class _Price(NamedTuple):
    thing: str  # whose `cost` is paid
    deed: str
    rule: str


def _price(state: State) -> _Price:
    if state.phase == "empire":
        return _Price("base", "pays for a Colony Base", "empire")
    return _Price("colony", "founds a colony", "colonizing")


def _pay_for_colony(play: Senate, player: Player) -> None:
    thing, deed, rule = _price(play.state)
    pay(play, player, "cr", gap_value(play, thing, "cost"), deed, rule)


def _outposts(state: State) -> Iterator[str]:
    """In the setup any system will do, so on a large map the newest stand for all."""
    systems = state.systems[-MOST_SITES:] if state.phase == "setup" else [it.at for it in state.ships(state.turn)]
    name = unused("Outpost", state)
    return (f"outpost {name} {system}" for system in systems)


@verbs.add(
    "outpost PLANET SYSTEM",
    "places an outpost",
    example="outpost Watch Mira",
    candidates=_outposts,
    planet=NEW_OUTPOST,
    system=SITE,
)
def outpost(play: Senate, planet: str, system: str) -> None:
    player = actor(play)
    if play.state.phase != "setup":
        open_action(play, "Placing an outpost", "movement")
        system = charted(play.state, system)
        require_unused(play, planet, "planet")
        _require_ship(play, player, system)
        pay(play, player, "cr", gap_value(play, "outpost", "cost"), "places an outpost", "colonizing")
    found(play, player, planet, system, None, People())


def _require_ship(play: Senate, player: Player, system: str) -> None:
    play.require(play.state.ships(player.name, system), "colonizing", f"{player.name} has no ship at {system}.")


def place_planet(play: Senate, player: Player, name: str, system: str, terrain: str | None, people: People) -> Planet:
    state = play.state
    system = chart(play, system)
    require_unused(play, name, "planet")
    if terrain and not spelt(terrain, [*terrains(state), *state.defs]):
        announce_new(play, terrain, "terrain", terrains(state))
    planet = Planet(
        name, system, player.name, terrain, people.farmers, people.workers, people.scientists, people.potential
    )
    state.planets.append(planet)
    return planet


def found(play: Senate, player: Player, name: str, system: str, terrain: str | None, people: People) -> None:
    planet = place_planet(play, player, name, system, terrain, people)
    what = f"{terrain}, population {planet.pop}" if terrain else "an outpost"
    where = "" if system == EVERYWHERE else f" in {planet.system}"
    play.say(f"{player.name} has {name}{where}: {what}.")
    if terrain and not planet.pop:
        play.say(f"Nobody lives there yet. `grow {name} 2 farmer, worker` adds people.")
