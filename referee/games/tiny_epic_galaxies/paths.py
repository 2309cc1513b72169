"""The values that `get`, `set` and `why` know."""

from referee.engine.blanks import NONE
from referee.engine.paths import Paths, insist_possible
from referee.engine.skipping import pass_over
from referee.engine.state import PLAYER_NAME
from referee.engine.visibility import OWNER
from referee.english import plural
from referee.games.tiny_epic_galaxies.arguments import DIE, PLANET, ROW_PLANET, Dice
from referee.games.tiny_epic_galaxies.components import MOST_DICE, MOST_HELD, PRINTED_SEATS, TOP_LEVEL, in_face_order
from referee.games.tiny_epic_galaxies.missions import mission_vp, missions
from referee.games.tiny_epic_galaxies.options import Edition, Options
from referee.games.tiny_epic_galaxies.scoring import is_ending, score
from referee.games.tiny_epic_galaxies.state import Galaxies, Player, State
from referee.games.tiny_epic_galaxies.tracks import send_home
from referee.games.tiny_epic_galaxies.turn import require_unique, start_game, start_turn
from referee.games.tiny_epic_galaxies.views import orbit_labels
from referee.language.cursor import Cursor
from referee.language.keys import fields_of
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number, YesNo


def _any_planet(at: Cursor[State]) -> list[str]:
    """Those on the table first."""
    return [name for name in (*at.state.colonized, *at.state.row, *at.state.deck) if name not in at.items]


paths = Paths(name=PLANET)
PLANETS = ListOf(PLANET.offering(_any_planet), may_be_empty=True, counts=False)
ORBITER = Phrase("PLANET [at SPACE]", lambda planet, space=0: (planet, space), planet=ROW_PLANET, space=Number())


def _followable(state: State) -> str:
    return state.lead.face if state.lead else ""


paths.field("PLAYER.energy", "energy held", "energy", Number(0, MOST_HELD))
paths.field("PLAYER.culture", "culture held", "culture", Number(0, MOST_HELD))
paths.value("PLAYER.level", "the galaxy's level", "levels", lambda _, player: player.level)
paths.value("PLAYER.colonies", "the planets colonized", "colonizing", lambda _, player: player.colonies)
paths.value("PLAYER.orbits", "ships on tracks, such as Maia at 2", "orbiting", lambda _, player: orbit_labels(player))
paths.value("PLAYER.landed", "the surfaces with a ship", "landing", lambda _, player: player.landed)
paths.value("PLAYER.vp", "victory points", "scoring", score)
paths.value("PLAYER.dice", "dice rolled each turn", "levels", lambda state, player: state.chart(player).dice)
paths.value("PLAYER.ships", "ships in play", "levels", lambda _, player: player.fleet)
paths.value("PLAYER.home", "ships at home", "move-home", lambda _, player: player.home)
paths.value(
    "PLAYER.mission", "the secret mission", "mission-scoring", lambda _, it: it.mission, seen_by=OWNER, recounted=False
)
paths.value("PLAYER.mission-vp", "what the mission would score now", "mission-scoring", mission_vp, seen_by=OWNER)
paths.value("edition", "the edition on the table", "retail", lambda state: state.options.edition, rare=True)
paths.value("row", "the face-up planets", "new-planet", lambda state: state.row)
paths.value("turn", "whose turn it is", "turn", lambda state: state.turn.player)
paths.value("pool", "the unactivated dice", "activating", lambda state: state.turn.pool, of_turn=True)
paths.turn_field("rerolls", "this turn's rerolls", "rerolling", Number())
paths.turn_field("converted", "whether the converter is used", "converter", YesNo())
paths.value("followable", "the face that may be followed now", "follow-window", _followable)
paths.value("ending", "whether someone has 21 VP", "end-trigger", is_ending)
for _figure, _meaning in {
    "resource": "what ships there collect",
    "track": "the face that advances ships there",
    "length": "advances from the start to the colony",
    "vp": "the colony's victory points",
}.items():
    paths.value(
        f"planet.NAME.{_figure}",
        _meaning,
        "planet-cards",
        lambda state, name, figure=_figure: getattr(state.planets[name], figure),
    )


@paths.setter("active", PLAYER_NAME)
def set_active(play: Galaxies, name: str) -> None:
    """As `turn`, for a table that has played on without typing."""
    pass_over(play, play.state.turn.player, name, "energy and culture")
    set_turn(play, name)


@paths.setter("turn", PLAYER_NAME)
def set_turn(play: Galaxies, name: str) -> None:
    insist_possible(play, name not in play.state.conceded, f"{name} has left the game.")
    play.state.over = play.state.revealing = play.state.skull = False
    start_turn(play.state, name)
    play.drop_question()


@paths.setter("pool", Dice(DIE, may_be_empty=True))
def set_pool(play: Galaxies, dice: list[str]) -> None:
    insist_possible(play, len(dice) <= MOST_DICE, f"The game has {MOST_DICE} dice.")
    play.state.turn.close_late_follows()
    play.state.turn.pool, play.state.turn.untold = in_face_order(dice), 0


@paths.setter("row", PLANETS)
def set_row(play: Galaxies, planets: list[str]) -> None:
    """Ships at a planet that leaves go home."""
    state = play.state
    require_unique(play, planets, "impossible-value", apart_from=state.row)
    text = f"With {len(state.players)} players the row has {state.row_size} planets."
    play.require(len(planets) <= state.row_size, "setup", text)
    for name in set(state.row) - set(planets):
        send_home(state, name)
    state.row = planets
    if not state.started:
        start_game(state)


@paths.setter("edition", fields_of(Options)["edition"].slot)
def set_edition(play: Galaxies, edition: Edition) -> None:
    state = play.state
    fits = len(state.players) in PRINTED_SEATS and not state.is_solo and not state.revealing
    insist_possible(play, fits or edition == "retail", "This game can go on only in the retail edition.")
    if edition != state.options.edition:
        state.options.edition, state.options.home_energy = edition, edition == "retail"


@paths.setter("PLAYER.mission", Name("mission", lambda _: [*missions(), NONE]))
def set_mission(play: Galaxies, mission: str, player: Player) -> None:
    reason = "Solo play has no missions." if play.state.is_solo else "Only `set edition retail` brings missions."
    play.insist(play.state.has_missions, "missions", reason)
    player.mission = None if mission == NONE else mission


@paths.setter("PLAYER.colonies", PLANETS)
def set_colonies(play: Galaxies, planets: list[str], player: Player) -> None:
    require_unique(play, planets, "impossible-value", apart_from=player.colonies)
    player.colonies = planets


@paths.setter("PLAYER.level", Number(1, TOP_LEVEL))
def set_level(play: Galaxies, level: int, player: Player) -> None:
    levels = len(play.state.rogue_chart) if player.is_rogue else 0
    insist_possible(play, level <= (levels or TOP_LEVEL), f"{player.name}'s mat has {plural(levels, 'level')}.")
    player.level = level
    _require_ships(play, player)


@paths.setter("PLAYER.landed", ListOf(ROW_PLANET, may_be_empty=True, counts=False))
def set_landed(play: Galaxies, planets: list[str], player: Player) -> None:
    _require_berths(play, planets)
    player.landed = planets
    _require_ships(play, player)


@paths.setter("PLAYER.orbits", ListOf(ORBITER, may_be_empty=True, counts=False))
def set_orbits(play: Galaxies, ships: list[tuple[str, int]], player: Player) -> None:
    _require_berths(play, [name for name, _ in ships])
    for name, space in ships:
        length = play.state.planets[name].length
        insist_possible(
            play, space < length, f"{name} is colonized at {length}, so a ship there is on 0 to {length - 1}."
        )
    player.orbits = dict(ships)
    _require_ships(play, player)


def _require_berths(play: Galaxies, planets: list[str]) -> None:
    for name in planets:
        insist_possible(play, name in play.state.row, f"{name} is not in the row, so no ship can be there.")
        insist_possible(
            play, planets.count(name) == 1, f"{name} is named twice, and that place takes one ship of a player."
        )


def _require_ships(play: Galaxies, player: Player) -> None:
    ships = f"On level {player.level}, {player.name} has {plural(player.fleet, 'ship')}"
    insist_possible(play, player.home >= 0, f"{ships}, and {len(player.away)} would be away from home.")
