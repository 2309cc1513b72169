"""The totals that the referee can count for a Galactic Achievement. The sheet lists no categories: these are ours."""

from collections.abc import Callable
from typing import NamedTuple

from referee.games.galactic_senate.economy.civilian import revenue
from referee.games.galactic_senate.model.reference_sheet import TROOP
from referee.games.galactic_senate.model.state import JOBS, Player, State
from referee.language.names import fold


class Category(NamedTuple):
    total: Callable[[State, Player], int]
    other_names: tuple[str, ...] = ()
    is_secret: bool = False
    needs_the_map: bool = False


def _on_colonies(figure: str) -> Callable[[State, Player], int]:
    return lambda state, player: sum(getattr(it, figure) for it in state.colonies_of(player.name))


def _treaties(state: State, player: Player) -> int:
    return sum(state.relation(player.name, other.name).level for other in state.others(player.name))


CATEGORIES = {
    "colonies": Category(lambda state, it: len(state.colonies_of(it.name)), ("colony", "votes")),
    "population": Category(_on_colonies("pop"), ("pop", "civilians", "people")),
    "planets": Category(lambda state, it: len(state.planets_of(it.name))),
    "outposts": Category(lambda state, it: sum(not planet.is_colony for planet in state.planets_of(it.name))),
    "ships": Category(lambda state, it: len(state.ships(it.name)), ("fleet",)),
    "troops": Category(lambda state, it: sum(unit.type == TROOP for unit in state.units_of(it.name)), ("army",)),
    "stations": Category(lambda state, it: sum(unit.is_station for unit in state.units_of(it.name))),
    "leaders": Category(lambda state, it: len(state.leaders_of(it.name))),
    "wealth": Category(lambda _, it: it.cr, ("cr", "credits", "money")),
    "revenue": Category(lambda state, it: revenue(state, it).total, ("income",)),
    "intel": Category(lambda _, it: it.intel),
    "morale": Category(_on_colonies("morale")),
    "treaties": Category(_treaties, ("treaty",), needs_the_map=True),
    "explored": Category(lambda _, it: len(it.explored), ("exploration",), needs_the_map=True),
    "techs": Category(lambda _, it: len(it.techs), ("technology", "technologies"), is_secret=True),
    **{f"{job}s": Category(_on_colonies(f"{job}s"), is_secret=True) for job in JOBS},
}


def countable(*, has_map: bool) -> list[str]:
    return [name for name, category in CATEGORIES.items() if has_map or not category.needs_the_map]


def category_called(typed: str) -> str | None:
    spellings = {fold(typed), f"{fold(typed)}s"}
    return next((name for name, it in CATEGORIES.items() if spellings & {name, *it.other_names}), None)
