"""Homeworlds, colonies and outposts: free in the setup, and later bought."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from msgspec import Struct

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.galactic_senate.actions import actor, open_action, pay, require_phase
from referee.games.galactic_senate.galaxy import chart
from referee.games.galactic_senate.gaps import FIXED, RANK, figure
from referee.games.galactic_senate.naming import (
    ANY_SYSTEM,
    SYSTEM,
    Word,
    announce_new,
    kind_of,
    require_unused,
    spelt,
    terrains,
)
from referee.games.galactic_senate.state import Planet, Player, Senate, State
from referee.language.keys import Key, build, read_keys, split_keys
from referee.language.names import fitting, fold
from referee.language.slots import Misfit, Slot

verbs = Verbs()
HOME_SUMMARY = "a homeworld; f= w= s= count the jobs, p= is potential"


class People(Struct):
    farmers: Annotated[int, Key("farmers")] = 0
    workers: Annotated[int, Key("workers")] = 0
    scientists: Annotated[int, Key("scientists")] = 0
    potential: Annotated[int | None, Key("LP potential")] = None


class _People(Slot[People]):
    def read(self, text: str, state: State) -> People:
        if "=" not in text.split()[0] and " =" not in text:
            raise Misfit("Names are single words.")
        return build(People, read_keys(People, split_keys(text.replace(",", " "))))


class _Terrain(Word):
    def read(self, text: str, state: State) -> str:
        terrain = super().read(text, state).lower()
        if fold(terrain) in (*FIXED, RANK, "station"):
            raise Invalid(f'"{text}" is no terrain.')
        return "gaia" if terrain == "gia" else terrain


NEW_PLANET, TERRAIN, PEOPLE = Word("planet"), _Terrain("terrain", terrains), _People()


@verbs.add(
    "home PLANET SYSTEM TERRAIN [PEOPLE]",
    HOME_SUMMARY,
    example="home Nova Rigel desert f=2 w=2 s=1 p=1",
    planet=NEW_PLANET,
    system=ANY_SYSTEM,
    terrain=TERRAIN,
    people=PEOPLE,
)
def home(play: Senate, planet: str, system: str, terrain: str, people: People | None = None) -> None:
    require_phase(play, "Naming a homeworld", "setup")
    player = actor(play)
    text = f"{player.name} already has a homeworld, {player.home}. For another player's, start with `NAME:`."
    play.require(not player.home, "setup", text)
    found(play, player, planet, system, terrain, people or People())
    player.home = player.capital = planet


@verbs.add(
    "colonize PLANET SYSTEM TERRAIN [PEOPLE]",
    "founds a colony, typed like `home`",
    example="colonize Eden Vega gaia f=1 p=1",
    planet=NEW_PLANET,
    system=ANY_SYSTEM,
    terrain=TERRAIN,
    people=PEOPLE,
)
def colonize(play: Senate, planet: str, system: str, terrain: str, people: People | None = None) -> None:
    state, player = play.state, actor(play)
    if state.phase != "setup":
        open_action(play, "Colonizing", "movement", "empire")
        system = _charted(state, system)
        require_unused(play, planet, "planet")
        if state.phase == "empire":
            here = any(colony.system == system for colony in state.colonies_of(player.name))
            play.require(here, "empire", f"A Colony Base needs a colony of {player.name}'s in {system}.")
            pay(play, player, "cr", figure(play, "base", "cost"), "pays for a Colony Base", "empire")
        else:
            _require_ship(play, player, system)
            pay(play, player, "cr", figure(play, "colony", "cost"), "founds a colony", "colonizing")
    found(play, player, planet, system, terrain, people or People())


def _outposts(state: State) -> Iterator[str]:
    unused = next(
        it for it in (f"Outpost-{chr(65 + n % 26) * (n // 26 + 1)}" for n in count()) if not kind_of(it, state)
    )
    systems = state.systems if state.phase == "setup" else [it.at for it in state.ships(state.turn)]
    return (f"outpost {unused} {system}" for system in systems)


@verbs.add(
    "outpost PLANET SYSTEM",
    "places an outpost",
    example="outpost Watch Mira",
    candidates=_outposts,
    planet=NEW_PLANET,
    system=ANY_SYSTEM,
)
def outpost(play: Senate, planet: str, system: str) -> None:
    player = actor(play)
    if play.state.phase != "setup":
        open_action(play, "Placing an outpost", "movement")
        system = _charted(play.state, system)
        require_unused(play, planet, "planet")
        _require_ship(play, player, system)
        pay(play, player, "cr", figure(play, "outpost", "cost"), "places an outpost", "colonizing")
    found(play, player, planet, system, None, People())


def _charted(state: State, system: str) -> str:
    """After the setup one settles on the map, so a prefix will do."""
    return SYSTEM.read(system, state) if fitting(system, state.systems) and not kind_of(system, state) else system


def _require_ship(play: Senate, player: Player, system: str) -> None:
    play.require(play.state.ships(player.name, system), "colonizing", f"{player.name} has no ship at {system}.")


def found(play: Senate, player: Player, name: str, system: str, terrain: str | None, people: People) -> None:
    state = play.state
    system = chart(play, system)
    require_unused(play, name, "planet")
    if terrain and not spelt(terrain, [*terrains(state), *state.defs]):
        announce_new(play, terrain, "terrain", terrains(state))
    planet = Planet(
        name, system, player.name, terrain, people.farmers, people.workers, people.scientists, people.potential
    )
    state.planets.append(planet)
    what = f"{terrain}, population {planet.pop}" if terrain else "an outpost"
    play.say(f"{player.name} has {name}{f' in {system}' * (state.systems != [system])}: {what}.")
    if terrain and not planet.pop:
        play.say(f"Nobody lives there yet. Add people with `set {name}.farmers N`, `.workers` or `.scientists`.")
