"""What `set` does to the values that are more than a field."""

from functools import partial
from typing import Literal

from referee.engine.paths import Paths, insist_possible
from referee.games.galactic_senate.board.placing import hand_over, new_unit, warn_of_wrecks
from referee.games.galactic_senate.defining import define_one
from referee.games.galactic_senate.economy.research import TECH
from referee.games.galactic_senate.economy.upgrades import mark_miniaturized
from referee.games.galactic_senate.inputs.gaps import Gaps, known_figure, read_gap
from referee.games.galactic_senate.inputs.naming import PLACE, PLANET, PLAYER, SIGNED, SYSTEM
from referee.games.galactic_senate.military.space_battles import battle_of, mp_left
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import STATION, TOP_LEVEL, TROOP
from referee.games.galactic_senate.model.state import CHITS, PHASES, Bonus, Phase, Player, Senate, State, ThisRound
from referee.games.galactic_senate.senate.achievements import leaders_in_ga
from referee.language.names import fold
from referee.language.slots import ListOf, Name, Number, Slot, T, Text, YesNo
from referee.reply import Term

setters = Paths()
MOST_TROOPS = 999


class _OrNone(Slot[T | None, State]):
    def __init__(self, slot: Slot[T, State]) -> None:
        self.slot = slot

    def read(self, text: str, state: State) -> T | None:
        return None if text.lower() in ("none", "-") else self.slot.read(text, state)


def _list(slot: Slot[T, State]) -> ListOf[T, State]:
    return ListOf(slot, may_be_empty=True, counts=False)


@setters.setter("phase", Name("phase", PHASES), needs="chits")
def set_phase(play: Senate, phase: Phase) -> None:
    """No bookkeeping is done, and an open action, battle or question is dropped."""
    state = play.state
    state.jump_to(phase)
    state.winners = (state.winners or leaders_in_ga(state)) if phase == "over" else []
    for player in state.players:
        player.food = 0
    play.drop_question()


@setters.setter("round", Number(1))
def set_round(play: Senate, number: int) -> None:
    """Another round has had no tax, vote or scoring yet."""
    if number != play.state.round:
        play.state.round, play.state.this_round = number, ThisRound()


@setters.setter("defs.THING.KEY", Text())
def set_gap(play: Senate, text: str, thing: str, key: str) -> None:
    define_one(play, *read_gap(thing, key, text))


@setters.setter("ruler", _OrNone(PLAYER))
def set_ruler(play: Senate, player: Player | None) -> None:
    play.state.ruler = player.name if player else None


@setters.setter("motion", _OrNone(Name("result", ("passed", "failed"))))
def set_motion(play: Senate, result: Literal["passed", "failed"] | None) -> None:
    play.state.this_round.motion = result


@setters.setter("last", YesNo())
def set_last_round(play: Senate, is_last: bool) -> None:
    play.state.last_round = is_last


@setters.setter("pace", Name("pace", ("plain", "brisk")))
def set_pace(play: Senate, pace: Literal["plain", "brisk"]) -> None:
    state = play.state
    insist_possible(play, not (state.action or state.actions), "The pace can change only while no action is open.")
    state.options.pace, state.this_round.done, state.this_round.gone_by = pace, [], []


@setters.setter("PLAYER.rp", Number())
def set_rp(play: Senate, rp: int, player: Player) -> None:
    player.rp = rp


@setters.setter("PLAYER.lp", SIGNED)
def set_lp(play: Senate, lp: int, player: Player) -> None:
    player.lp = lp


@setters.setter("PLANET.potential", Number())
def set_potential(play: Senate, potential: int, planet: Planet) -> None:
    planet.potential = potential


def _set_bonus(key: str, play: Senate, bonus: int, player: Player) -> None:
    setattr(player.bonus, key, bonus)


for _key in Bonus.__struct_fields__:
    setters.setter(f"PLAYER.bonus.{_key}", SIGNED)(partial(_set_bonus, _key))


@setters.setter("PLAYER.level.OTHER", Number(0, TOP_LEVEL))
def set_level(play: Senate, level: int, player: Player, other: Player) -> None:
    """A treaty ends a war."""
    insist_possible(play, player is not other, "A diplomatic level is between two players.")
    play.state.relate(player.name, other.name, level, war=False if level else None)


@setters.setter("PLAYER.enemies", _list(PLAYER))
def set_enemies(play: Senate, enemies: list[Player], player: Player) -> None:
    insist_possible(play, player not in enemies, "A war is between two players.")
    for other in play.state.others(player.name):
        level = play.state.relation(player.name, other.name).level
        play.state.relate(player.name, other.name, 0 if other in enemies else level, war=other in enemies)


def _set_casus_belli(colour: str, play: Senate, against: list[Player], player: Player) -> None:
    insist_possible(play, player not in against, "A casus belli is held against another player.")
    setattr(player, colour, list(dict.fromkeys(it.name for it in against)))


for _colour in ("yellow", "red"):
    setters.setter(f"PLAYER.{_colour}", _list(PLAYER))(partial(_set_casus_belli, _colour))


def _set_chits(field: str, play: Senate, chits: list[str], player: Player) -> None:
    insist_possible(play, len({*chits}) == len(chits), "A player has one of each chit.")
    setattr(player, field, chits)


for _field in ("chits", "laid"):
    setters.setter(f"PLAYER.{_field}", _list(Name("chit", CHITS)))(partial(_set_chits, _field))


@setters.setter("PLAYER.explored", _list(SYSTEM))
def set_explored(play: Senate, systems: list[str], player: Player) -> None:
    player.explored = list(dict.fromkeys(systems))


@setters.setter("PLAYER.techs", _list(TECH))
def set_techs(play: Senate, techs: list[str], player: Player) -> None:
    by_fold = {fold(tech): tech for tech in techs}
    player.techs = list(by_fold.values())
    player.projects = {tech: rp for tech, rp in player.projects.items() if fold(tech) not in by_fold}


@setters.setter("PLAYER.minis", _list(TECH))
def set_minis(play: Senate, techs: list[str], player: Player) -> None:
    mark_miniaturized(play.state, player, techs)


@setters.setter("PLAYER.project.TECH", Number())
def set_project(play: Senate, rp: int, player: Player, tech: str) -> None:
    """0 gives the project up."""
    others = {name: points for name, points in player.projects.items() if fold(name) != fold(tech)}
    player.projects = others | ({tech: rp} if rp else {})
    player.techs = [name for name in player.techs if not rp or fold(name) != fold(tech)]


@setters.setter("PLAYER.capital", PLANET)
def set_capital(play: Senate, planet: Planet, player: Player) -> None:
    insist_possible(
        play, planet in play.state.colonies_of(player.name), f"{planet.name} is no colony of {player.name}'s."
    )
    player.capital = planet.name


@setters.setter("PLANET.owner", PLAYER)
def set_planet_owner(play: Senate, player: Player, planet: Planet) -> None:
    hand_over(play.state, planet, player.name)


@setters.setter("PLANET.troops", Number(0, MOST_TROOPS))
def set_troops(play: Senate, count: int, planet: Planet) -> None:
    troops = play.state.troops(planet)
    for troop in troops[count:]:
        play.state.units.remove(troop)
    for _ in range(count - len(troops)):
        new_unit(play, planet.owner, TROOP, planet.name)


@setters.setter("PLANET.station", Number())
def set_station(play: Senate, level: int, planet: Planet) -> None:
    station = play.state.station(planet)
    if level:
        station = station or new_unit(play, planet.owner, STATION, planet.name)
        station.number = level
        warn_of_wrecks(play, [station])
    elif station:
        play.state.units.remove(station)


@setters.setter("UNIT.damage", Number())
def set_damage(play: Senate, points: int, unit: Unit) -> None:
    armour = known_figure(play.state, unit, "armour")
    insist_possible(play, armour is None or points < armour, f"That would destroy {unit.name}: `lose {unit.name}`.")
    unit.damage = points


@setters.setter("PLANET.damage", Number())
def set_station_damage(play: Senate, points: int, planet: Planet) -> None:
    station = play.state.station(planet)
    insist_possible(play, station or not points, f"{planet.name} has no station.")
    if station:
        set_damage(play, points, station)


@setters.setter("UNIT.owner", PLAYER)
def set_unit_owner(play: Senate, player: Player, unit: Unit) -> None:
    insist_possible(play, not unit.is_station, "A station belongs to its planet's owner.")
    unit.owner = player.name


@setters.setter("UNIT.at", PLACE)
def set_unit_place(play: Senate, place: str, unit: Unit) -> None:
    insist_possible(play, not unit.is_station, "A station stays at its planet.")
    insist_possible(
        play, unit.is_ship or place not in play.state.systems, f"A troop stands on a planet, and {place} is a system."
    )
    unit.at, unit.aboard = play.state.system_of(place) if unit.is_ship else place, None
    for troop in play.state.cargo([unit]):
        troop.at = unit.at


@setters.setter("UNIT.spent", Number())
def set_spent(play: Senate, mp: int, unit: Unit) -> None:
    unit.trip = [Term("corrected", mp, "corrections")]


@setters.setter("UNIT.mp", Number())
def set_mp(play: Senate, mp: int, unit: Unit) -> None:
    battle, gaps = battle_of(play.state, unit), Gaps(play.state)
    insist_possible(play, battle, f"{unit.name} is in no battle. For all of its type, `define {unit.model} mp=N`.")
    if battle:
        battle.used.pop(unit.name, None)
        full = mp_left(gaps, battle, unit).total
        insist_possible(play, not gaps.missing, f"First `define {unit.model} mp=N`.")
        insist_possible(play, mp <= full, f"{unit.name} has at most {full} MP in a turn.")
        battle.used[unit.name] = full - mp


@setters.setter("LEADER.at", _OrNone(PLACE))
def set_leader_place(play: Senate, place: str | None, leader: Leader) -> None:
    leader.at = place
