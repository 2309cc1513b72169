"""The verbs that differ in a ledger: those that name a place, or end a phase."""

from referee.engine.paths import Paths
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping import endings
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.campaign.conquest import heal_bombardment
from referee.games.sternenkinder.crises.course import check_crisis
from referee.games.sternenkinder.data.tables import Amounts, spelt
from referee.games.sternenkinder.economy import buildings, colonies
from referee.games.sternenkinder.economy.sites import BUILD_SLOTS, UPGRADE_SLOTS
from referee.games.sternenkinder.galaxy.exploring import YIELD
from referee.games.sternenkinder.ledger.books import PHASES, free_label
from referee.games.sternenkinder.model.offers import OWN_PLANET
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import Piece, System
from referee.games.sternenkinder.model.turns import any_time, require_solvent
from referee.games.sternenkinder.model.words import PRICE, UNITS
from referee.games.sternenkinder.rounds import phases, victory
from referee.language.slots import Name, Number

verbs, paths = Verbs(), Paths()
paths.setter("phase", Name("phase", PHASES))(lambda play, phase: phases.open_phase(play.state, phase))
_UNTRACKED_STEPS = (
    *(heal_bombardment, check_crisis),
    *(victory.score_center, victory.check_winners, phases.pass_first_player_marker),
)


@verbs.add(
    "end",
    "ends the phase; income is paid as the economy phase opens",
    sent_by=Sender.TURN,
    candidates=lambda _: ["end"],
)
def end(play: Stern) -> None:
    state = play.state
    for player in state.players:
        require_solvent(play, player)
    if state.phase == "politics":
        phases.close_phase(play)
        return
    play.say(f"Round {state.round} is closed. Capacity and political actions are full again.")
    _run(play, [*phases.LEAVING["economy"], *phases.ENTERING["movement"], *phases.LEAVING["end"]])
    state.round += 1
    phases.open_phase(state, "economy" if state.options.mode == "war" else "politics")
    _run(play, phases.ENTERING[state.phase])


def _run(play: Stern, steps: list[phases.Step]) -> None:
    for step in steps:
        if step not in _UNTRACKED_STEPS:
            step(play)


@verbs.add(
    "grow [HEX] [for PRICE]", "raises a colony by a level", candidates=colonies.growths, hex=OWN_PLANET, price=PRICE
)
def grow(play: Stern, hex: str = "", price: Amounts | None = None) -> None:
    colonies.grow(play, hex or any_time(play).home, price)


@verbs.add(
    "build [HEX] BUILDING [using N] [for PRICE]",
    "builds food, awe, research, culture or capacity (with a level), center, gate, a defense or a route",
    example="build research 2",
    candidates=buildings.builds,
    **BUILD_SLOTS,
)
def build(play: Stern, building: str, hex: str = "", n: int = 0, price: Amounts | None = None) -> None:
    """On the homeworld, unless a planet is named."""
    home = any_time(play).home
    buildings.build(play, hex or home, building, n, price)
    play.state.at(home).route = False  # one bought without a colony is a link on the way


@verbs.add(
    "upgrade [HEX] BUILDING [using N] [for PRICE]",
    "raises the lowest such building to the level named",
    example="upgrade food 2",
    candidates=buildings.upgrades,
    **UPGRADE_SLOTS,
)
def upgrade(play: Stern, building: str, hex: str = "", n: int = 0, price: Amounts | None = None) -> None:
    buildings.upgrade(play, hex or any_time(play).home, building, n, price)


def _chart(play: Stern, player: Player, yields: list[str]) -> str:
    label = free_label(play.state, player)
    play.insist(label, "ledger", "The ledger has no room for another planet.")
    play.state.systems[str(label)] = System("planet", yields)
    return str(label)


@verbs.add(
    "colonize YIELDS",
    "your colony ship has reached a planet; it settles after the next income",
    example="colonize 2 food, awe",
    yields=YIELD,
)
def colonize(play: Stern, yields: list[str]) -> None:
    state, player = play.state, any_time(play)
    idle = [name for name in player.named("c") if state.at(player.pieces[name].at).owner]
    text = f"{player.name} has no colony ship to send: `buy colony ship`. `annex` enters a colony for nothing."
    play.insist(idle, "ledger", text)
    player.pieces[idle[0]].at = label = _chart(play, player, yields)
    planet = f"planet {label} ({counted(map(spelt, yields), 'no yield')})"
    play.say(f"{player.name}'s {idle[0]} settles {planet} after the next income.")


@verbs.add(
    "annex YIELDS [level N]",
    "enters a colony at once, for nothing",
    example="annex 2 food, awe level 2",
    yields=YIELD,
    n=Number(1, colonies.TOP_LEVEL),
)
def annex(play: Stern, yields: list[str], n: int = 1) -> None:
    player = any_time(play)
    planet = play.state.systems[label := _chart(play, player, yields)]
    play.say(f"{player.name} has planet {label}: level {n}, {counted(map(spelt, yields), 'no yield')}.")
    with scoring(play):
        planet.owner, planet.founder, planet.level = player.name, player.name, n


@verbs.add("abandon HEX", "strikes out a lost colony, with its buildings", example="abandon 3.2", hex=OWN_PLANET)
def abandon(play: Stern, hex: str) -> None:
    state, player = play.state, any_time(play)
    colonies.own_planet(play, player, hex, "ledger")
    text = f"{hex} is a homeworld. `set {hex}.owner PLAYER` says who holds it now."
    play.insist(all(it.home != hex for it in state.players), "ledger", text)
    play.say(f"{player.name} loses {hex}.")
    with scoring(play):
        del state.systems[hex]
    for owner in state.players:
        for name in owner.pieces_at(hex):
            owner.pieces[name].at = owner.home


@verbs.add("add UNITS", "enters units, for nothing", example="add 2 corvette, colony ship", units=UNITS)
def add(play: Stern, units: list[str]) -> None:
    player, letters = any_time(play), {unit: letter for letter, unit in CIVILIANS.items()}
    for unit in units:
        if unit in letters:
            player.pieces[player.free_name(letters[unit])] = Piece(player.home)
        else:
            player.units.append(unit)
    play.say(f"{player.name} gets {counted(units)}.")


@verbs.add("finish", "ends the game: the most points win", sent_by=Sender.TURN, example="finish")
def finish(play: Stern) -> None:
    endings.end_early(play, "The table ends the game")
