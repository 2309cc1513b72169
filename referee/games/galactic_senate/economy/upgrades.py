"""Upgrades, by their level alone or by their tech, and miniaturization."""

from referee.engine.sealing import break_seal
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.games.galactic_senate.actions import actor, in_action, open_action, pay
from referee.games.galactic_senate.board.placing import pick_one_own, pick_own, require_on_board, warn_of_wrecks
from referee.games.galactic_senate.economy.research import OWN_TECH, TECH, finished_tech
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.gaps import defined
from referee.games.galactic_senate.inputs.naming import UNITS, Wanted
from referee.games.galactic_senate.inputs.offers import OWN_UNIT, At, names_of, own_units
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Unit, Upgrade
from referee.games.galactic_senate.model.reference_sheet import SHEET
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.names import spelt
from referee.language.slots import Number

verbs = Verbs()


@verbs.add(
    "upgrade UNIT LEVEL [mini]",
    "fits a tech of that level, perhaps miniaturised",
    example="upgrade cruiser1 4 mini",
    candidates=in_action("empire")(lambda state, name: (f"upgrade {it.name} 1" for it in state.units_of(name))),
    seen_by=OWNER,
    unit=OWN_UNIT,
    level=Number(1),
)
def upgrade(play: Senate, unit: Wanted, level: int, mini: bool = False) -> None:
    player, _ = open_action(play, "Upgrading", "empire")
    (it,) = pick_own(play, player, [unit])
    _fit(play, player, it, Upgrade(level, mini))


@verbs.add(
    "upgrade UNIT with TECH", "fits one of one's techs, with its effects", seen_by=OWNER, unit=OWN_UNIT, tech=OWN_TECH
)
def upgrade_with(play: Senate, unit: Wanted, tech: str) -> None:
    player, _ = open_action(play, "Upgrading", "empire")
    (it,) = pick_own(play, player, [unit])
    tech = finished_tech(play, player, tech, "fitting")
    play.require(not _of_tech(it, tech), "fitting", f"{it.name} already has that tech.")
    fitted = Upgrade(gap_value(play, tech, "level"), bool(spelt(tech, player.minis)), tech)
    _require_room(play, it, fitted)
    require_on_board(play, [it])
    _fit(play, player, it, fitted)


def _require_room(play: Senate, unit: Unit, fitted: Upgrade) -> None:
    """Only a table that has given a tech's `hull`, or a unit's `slots`, is held to them."""

    def shrunk(upgrade: Upgrade, figure: int) -> int:
        return sums.half_up(figure) if upgrade.mini else figure

    if unit.is_ship and (hull := defined(play.state, fitted.tech or "", "hull")):
        least, has = shrunk(fitted, int(hull)), SHEET.demand[unit.type]
        play.require(least <= has, "fitting", f"That tech needs a ship of class {least}, and {unit.name}'s is {has}.")
    if (slots := defined(play.state, unit.model, "slots")) is not None:
        upgrades = [*unit.upgrades, fitted]
        size = worked_out(play, lambda gaps: sum(shrunk(it, gaps(it.tech, "size")) for it in upgrades if it.tech))
        play.require(size <= int(slots), "fitting", f"{unit.name} has {slots} slots, and that would fill {size}.")


def _fit(play: Senate, player: Player, unit: Unit, fitted: Upgrade) -> None:
    pay(play, player, "cr", sums.upgrade_cost(fitted.level, fitted.mini), "fits an upgrade", "upgrade-cost")
    unit.upgrades.append(fitted)
    play.instruct(f"{player.name}: write it on {unit.name}'s sheet.")


def _upgraded(at: At) -> list[Unit]:
    return [unit for unit in own_units(at) if unit.upgrades] if at.private else []


@verbs.add(
    "strip UNIT LEVEL",
    "removes an upgrade of that level",
    example="strip cruiser 4",
    seen_by=OWNER,
    unit=UNITS.item.offering(lambda at: names_of(_upgraded(at))),
    level=Number(1).offering(lambda at: [str(it.level) for unit in _upgraded(at) for it in unit.upgrades]),
)
def strip(play: Senate, unit: Wanted, level: int) -> None:
    player, _ = open_action(play, "Removing an upgrade", "empire")
    it = pick_one_own(play, player, unit, lambda each: _of_level(each.upgrades, level))
    play.insist(_of_level(it.upgrades, level), "upgrade-cost", f"{it.name} has no upgrade of level {level}.")
    _take_out(play, player, it, min(_of_level(it.upgrades, level), key=lambda each: (bool(each.tech), each.mini)))


@verbs.add(
    "strip UNIT of TECH",
    "removes a tech that was fitted by name",
    seen_by=OWNER,
    unit=UNITS.item.offering(lambda at: names_of(_upgraded(at))),
    tech=TECH.offering(lambda at: [it.tech for unit in _upgraded(at) for it in unit.upgrades if it.tech]),
)
def strip_of(play: Senate, unit: Wanted, tech: str) -> None:
    player, _ = open_action(play, "Removing an upgrade", "empire")
    break_seal(play, player.name, of=f"{player.name}'s upgrades")
    it = pick_one_own(play, player, unit, lambda each: _of_tech(each, tech))
    play.insist(_of_tech(it, tech), "fitting", f"{it.name} has no such tech.")
    _take_out(play, player, it, _of_tech(it, tech)[0])


def _take_out(play: Senate, player: Player, unit: Unit, fitted: Upgrade) -> None:
    pay(play, player, "cr", sums.half_up(fitted.level), "removes an upgrade", "upgrade-cost")
    unit.upgrades.remove(fitted)
    play.instruct(f"{player.name}: strike it from {unit.name}'s sheet.")
    warn_of_wrecks(play, [unit] if fitted.tech else [])


def _of_tech(unit: Unit, tech: str) -> list[Upgrade]:
    return [it for it in unit.upgrades if it.tech and spelt(tech, [it.tech])]


def _of_level(upgrades: list[Upgrade], level: int) -> list[Upgrade]:
    return [it for it in upgrades if it.level == level]


@verbs.add(
    "miniaturize TECH", "marks a finished tech with an M", example="miniaturize laser", seen_by=OWNER, tech=OWN_TECH
)
def miniaturize(play: Senate, tech: str) -> None:
    player = actor(play)
    tech = finished_tech(play, player, tech, "miniaturization")
    play.insist(not spelt(tech, player.minis), "miniaturization", "That tech is already miniaturized.")
    mark_miniaturized(play.state, player, [*player.minis, tech])
    play.instruct(f"{player.name}: mark it M. It takes half the price and room, and a third of its level in upkeep.")


def mark_miniaturized(state: State, player: Player, techs: list[str]) -> None:
    """What is already fitted shrinks too."""
    player.minis = list(dict.fromkeys(techs))
    for fitted in (it for unit in state.units_of(player.name) for it in unit.upgrades):
        if fitted.tech and spelt(fitted.tech, player.techs):
            fitted.mini = bool(spelt(fitted.tech, techs))
