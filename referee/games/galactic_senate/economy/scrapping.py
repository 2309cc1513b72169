"""Scrap and half scrap, which pay in whatever the phase is short of."""

from collections.abc import Callable, Iterable

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.games.galactic_senate.actions import actor, by_anyone, gain, open_action, require_phase
from referee.games.galactic_senate.board.placing import (
    damage,
    listed,
    pick_one_own,
    pick_own,
    remove,
    require_on_board,
    warn_of_wrecks,
)
from referee.games.galactic_senate.economy.provisions import shortfall
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import Wanted
from referee.games.galactic_senate.inputs.offers import OWN_UNIT, OWN_UNITS
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.reference_sheet import STATION, TROOP
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.reply import Term

verbs = Verbs()
WHEN = ("civilian", "provisions", "production")


def _offers(verb: str) -> Callable[[State], Iterable[str]]:
    return lambda state: by_anyone(
        state, lambda name: (f"{verb} {unit.name}" for unit in state.units_of(name) if state.phase in WHEN)
    )


def _scrapper(play: Senate) -> Player:
    require_phase(play, "Scrapping", *WHEN)
    player = actor(play)
    if play.state.phase == "provisions":
        play.require(shortfall(play.state, player).total, "scrap", f"{player.name} is not short of food.")
    elif play.state.phase == "production":
        open_action(play, "Scrapping", "production")
    return player


def _pay_out(play: Senate, player: Player, amount: int, reason: str) -> None:
    if play.state.phase == "provisions":
        short = shortfall(play.state, player).total
        player.food += amount
        play.working.append(Term(reason, amount, "scrap"))
        left = change("short", short, shortfall(play.state, player).total)
        play.say(f"{player.name}: {reason} for {amount} FP, {left}.")
    else:
        gain(play, player, "lp" if play.state.phase == "production" else "cr", amount, reason, "scrap")


@verbs.add(
    "scrap UNITS",
    "gives up units for their upkeep",
    example="scrap scout1",
    candidates=_offers("scrap"),
    units=OWN_UNITS,
)
def scrap(play: Senate, units: list[Wanted]) -> None:
    player = _scrapper(play)
    scrapped = pick_own(play, player, units)
    worth = worked_out(play, lambda gaps: sum(gaps(unit.model, "upkeep") for unit in scrapped))
    require_on_board(play, scrapped)
    _pay_out(play, player, worth, f"scraps {listed(scrapped)}")
    remove(play, scrapped)


@verbs.add(
    "halve UNIT",
    "half scrap: 1 armour, or a station's level",
    example="halve station Terra",
    candidates=_offers("halve"),
    unit=OWN_UNIT,
)
def halve(play: Senate, unit: Wanted) -> None:
    player = _scrapper(play)
    it = pick_one_own(play, player, unit, lambda each: _has_half_to_spare(play.state, each))
    play.insist(it.type != TROOP, "half-scrap", "Only ships and stations can be half scrapped.")
    worth = _drop_a_level(play, it) if it.is_station else _give_up_armour(play, it)
    _pay_out(play, player, int(worth.amount), f"half scraps {it.name}")


def _has_half_to_spare(state: State, unit: Unit) -> bool:
    return unit.number > 1 if unit.is_station else unit.damage + 1 < Gaps(state).of_unit(unit, "armour")


def _drop_a_level(play: Senate, station: Unit) -> Term:
    def lower_upkeep(gaps: Gaps) -> int:
        play.insist(station.number > 1, "half-scrap", f"{station.name} has only one level. `scrap` takes that.")
        return gaps(f"{STATION}{station.number - 1}", "upkeep")

    worth = sums.half_scrap(0, worked_out(play, lower_upkeep))
    require_on_board(play, [station])
    play.say(f"{change(f'{station.name}: level', station.number, station.number - 1)}.")
    station.number -= 1
    warn_of_wrecks(play, [station])
    return worth


def _give_up_armour(play: Senate, ship: Unit) -> Term:
    upkeep, armour = worked_out(play, lambda gaps: (gaps(ship.type, "upkeep"), gaps.of_unit(ship, "armour")))
    play.require(ship.damage + 1 < armour, "half-scrap", f"{ship.name} has only its last point of armour.")
    damage(play, ship, 1, armour)
    return sums.half_scrap(upkeep)
