"""Scrap and half scrap, which pay in whatever the phase is short of."""

from collections.abc import Callable, Iterable

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.games.galactic_senate import sums
from referee.games.galactic_senate.actions import actor, by_anyone, gain, open_action, require_phase
from referee.games.galactic_senate.board import damage, listed, pick_own, remove
from referee.games.galactic_senate.civilian import shortfall
from referee.games.galactic_senate.gaps import figure, worked_out
from referee.games.galactic_senate.naming import UNITS, Wanted
from referee.games.galactic_senate.sheet import STATION, TROOP
from referee.games.galactic_senate.state import Player, Senate, State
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
    "scrap UNITS", "gives up units for their upkeep", example="scrap scout1", candidates=_offers("scrap"), units=UNITS
)
def scrap(play: Senate, units: list[Wanted]) -> None:
    player = _scrapper(play)
    scrapped = pick_own(play, player, units)
    worth = worked_out(play, lambda figures: sum(figures(unit.model, "upkeep") for unit in scrapped))
    _pay_out(play, player, worth, f"scraps {listed(scrapped)}")
    remove(play, scrapped)


@verbs.add(
    "halve UNIT",
    "half scrap: 1 armour, or a station's level",
    example="halve station Terra",
    candidates=_offers("halve"),
    unit=UNITS.item,
)
def halve(play: Senate, unit: Wanted) -> None:
    player = _scrapper(play)
    (it,) = pick_own(play, player, [unit])
    play.insist(it.type != TROOP, "half-scrap", "Only ships and stations can be half scrapped.")
    if it.is_station:
        play.insist(it.number > 1, "half-scrap", f"{it.name} has only one level. `scrap` takes that.")
        lower = it.number - 1
        worth = sums.half_scrap(0, figure(play, f"{STATION}{lower}", "upkeep"))
        play.say(f"{change(f'{it.name}: level', it.number, lower)}.")
        it.number = lower
    else:
        upkeep, armour = worked_out(play, lambda figures: (figures(it.type, "upkeep"), figures(it.type, "armour")))
        play.require(it.damage + 1 < armour, "half-scrap", f"{it.name} has only its last point of armour.")
        worth = sums.half_scrap(upkeep)
        damage(play, it, 1, armour)
    _pay_out(play, player, int(worth.amount), f"half scraps {it.name}")
