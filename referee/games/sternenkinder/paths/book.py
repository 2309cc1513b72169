"""The paths of research, blueprints and the cards that lie face up."""

from referee.engine.paths import Paths, insist_possible
from referee.engine.visibility import OWNER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.units import UnitName, units
from referee.games.sternenkinder.effects.research import available, completed_areas
from referee.games.sternenkinder.fleets.equipment import MOST_FITTED, equipment_on
from referee.games.sternenkinder.model.book import ADVANCED
from referee.games.sternenkinder.model.records import Mission
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import PlanetaryEvent
from referee.games.sternenkinder.model.words import CARD, EQUIPMENT
from referee.games.sternenkinder.politics.displays import DISPLAY_SIZE
from referee.language.slots import ListOf, Number

HULL = UnitName[State](lambda unit: unit.kind == "hull")
NAMES = ListOf(CARD, may_be_empty=True, counts=False)
paths = Paths(hull=HULL, hex=HEX)

paths.value("PLAYER.available", "the technologies of the tree that they can research", "technologies", available)
paths.value("PLAYER.areas", "the research areas that they have completed", "research-areas", completed_areas)
paths.value("PLAYER.advanced", "their advanced blueprints", "advanced-blueprints", lambda _, it: it.advanced)
paths.value(
    "PLAYER.blueprint.HULL", "its equipment", "refitting", lambda _, it, hull: equipment_on(it, hull), seen_by=OWNER
)
paths.value("PLAYER.ethnicity", "their ethnicity", "ethnicities", lambda _, it: it.ethnicity, rare=True)
paths.value("PLAYER.hand.laws", "how many law cards they hold", "law-hand", lambda _, it: it.law_cards)
paths.setter("PLAYER.hand.laws", Number(0, 99))(lambda _, count, it: setattr(it, "law_cards", count))
paths.value("PLAYER.hand.counselors", "how many they hold", "counselor-draw", lambda _, it: it.counselor_cards)
paths.setter("PLAYER.hand.counselors", Number(0, 1))(lambda _, count, it: setattr(it, "counselor_cards", count))
paths.value(
    "HEX.events",
    "its planetary events",
    "planetary-events",
    lambda state, at: [it.name for it in state.at(at).events],
    needs="map",
)
paths.value("cards.missions", "the open missions", "missions", lambda state: [it.name for it in state.cards.missions])
paths.value(
    "cards.announced",
    "the laws that wait for their ballot",
    "law-order",
    lambda state: [it.name for it in state.cards.announced],
    needs="council",
)


def _row_of_cards(name: str, field: str, meaning: str, rule: str, most: int = 99) -> None:
    def put(play: Stern, names: list[str]) -> None:
        insist_possible(play, len(names) <= most, f"That holds at most {most} cards.")
        setattr(play.state.cards, field, names)

    paths.value(f"cards.{name}", meaning, rule, lambda state: getattr(state.cards, field))
    paths.setter(f"cards.{name}", NAMES)(put)


_row_of_cards("market", "market", "the black market's display, oldest first", "market-display", DISPLAY_SIZE)
_row_of_cards("counselors", "counselors", "the counselors' display, oldest first", "counselor-draw", DISPLAY_SIZE)
_row_of_cards("failed", "failed_laws", "the laws that have failed", "failed-laws")
_row_of_cards("events", "events", "the gray event cards, which work for everyone", "event-colors")


@paths.setter("cards.missions", NAMES)
def set_missions(play: Stern, names: list[str]) -> None:
    known = {it.name: it for it in play.state.cards.missions}
    play.state.cards.missions = [known.get(name, Mission(name)) for name in dict.fromkeys(names)]


@paths.setter("PLAYER.ethnicity", CARD)
def set_ethnicity(play: Stern, name: str, player: Player) -> None:
    player.ethnicity = None if name == "none" else name


@paths.setter("HEX.events", NAMES, needs="map")
def set_events(play: Stern, names: list[str], label: str) -> None:
    state = play.state
    insist_possible(play, state.at(label).owner, f"{label} has no colony.")
    known = {it.name: it for it in state.at(label).events}
    state.chart(label).events = [known.get(name, PlanetaryEvent(name, state.round)) for name in dict.fromkeys(names)]


@paths.setter("PLAYER.advanced", ListOf(HULL, may_be_empty=True, counts=False))
def set_advanced(play: Stern, hulls: list[str], player: Player) -> None:
    basic = list(dict.fromkeys(hull.removeprefix(ADVANCED) for hull in hulls))
    insist_possible(play, all(ADVANCED + hull in units() for hull in basic), "Not each of them has an advanced side.")
    player.advanced = basic


@paths.setter("PLAYER.blueprint.HULL", ListOf(EQUIPMENT, may_be_empty=True))
def set_equipment(play: Stern, names: list[str], player: Player, hull: str) -> None:
    insist_possible(play, len(names) <= MOST_FITTED, f"A blueprint holds at most {MOST_FITTED} pieces.")
    fitted = player.fitted | {hull.removeprefix(ADVANCED): sorted(names)}
    player.fitted = {name: equipment for name, equipment in fitted.items() if equipment}
