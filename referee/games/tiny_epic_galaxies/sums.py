"""`calc upgrade` and `calc score`."""

from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Block, Line
from referee.engine.sums import Calculator, Result, working
from referee.english import joined
from referee.errors import Refused
from referee.games.tiny_epic_galaxies.arguments import PLANET, planets_of
from referee.games.tiny_epic_galaxies.components import (
    CULTURE,
    ENDING_VP,
    FOLLOW_COST,
    LEVELS,
    MOST_HELD,
    TOP_LEVEL,
    Level,
    Planet,
)
from referee.games.tiny_epic_galaxies.scoring import points
from referee.games.tiny_epic_galaxies.state import Player, State
from referee.games.tiny_epic_galaxies.upgrading import shortfall, sufficient
from referee.language.keys import Key
from referee.language.slots import ListOf, Name, Number, Slot
from referee.reply import Term

LEVEL = Key("the galaxy's level now", Number(1, TOP_LEVEL))
HELD = Number(0, MOST_HELD)
WHOSE = Key("at the table: whose figures to take", Name("player", lambda state: state.names if state else ()))


class Upgrade(Struct):
    level: Annotated[int, LEVEL]
    energy: Annotated[int, Key("energy held", HELD)] = 0
    culture: Annotated[int, Key("culture held", HELD)] = 0
    follow: Annotated[bool, Key("the upgrade follows another player's die")] = False
    player: Annotated[str | None, WHOSE] = None
    follow_cost: Annotated[int, Key("the culture that following costs this turn")] = FOLLOW_COST


def upgrade(keys: Upgrade) -> Result:
    player = Player(keys.player or "The galaxy", keys.level, keys.energy, keys.culture)
    if keys.level == TOP_LEVEL:
        raise Refused("levels", shortfall(player))
    fee = keys.follow_cost if keys.follow else 0
    if player.culture < fee:
        pay, verdict = [], f"The follow's {fee} culture is lacking."
    else:
        player.add(CULTURE, -fee)
        pay = sufficient(player)
        held = f"{player.energy} energy and {player.culture} culture"
        held = f"After {fee} culture for the follow, {held} are left" if fee else f"There are {held}"
        verdict = f"{held}: pay with {joined(pay, 'or')}." if pay else f"{held}: neither is enough."
    level = LEVELS[keys.level + 1]
    gives = f"{level.dice} dice, {level.ships} ships and {level.vp} VP"
    heading = f"Level {keys.level + 1} costs {level.cost} of one resource, and has {gives}."
    return Result(
        {"cost": level.cost, "dice": level.dice, "ships": level.ships, "vp": level.vp, "pay": pay},
        [Line(heading, "heading"), Line(verdict)],
        [Term(f"level {keys.level + 1}, in one resource", level.cost, "upgrading")],
    )


class _Card(Slot[Planet, State | None]):
    def read(self, text: str, state: State | None) -> Planet:
        return planets_of(state)[PLANET.read(text, state)]


class Score(Struct):
    level: Annotated[int, LEVEL]
    planets: Annotated[list[Planet], Key("the colonies", ListOf(_Card(), may_be_empty=True, counts=False))] = []
    player: Annotated[str | None, WHOSE] = None
    chart: Annotated[Level | None, Key("the Rogue's own level")] = None


def score(keys: Score) -> Result:
    for planet in keys.planets:
        if keys.planets.count(planet) > 1:
            raise Refused("planet-cards", f"{planet.name} is named twice, and there is one card of each planet.")
    total = points(keys.level, keys.chart or LEVELS[keys.level], keys.planets)
    needed = max(0, ENDING_VP - total.total)
    verdict = f"{needed} short of {ENDING_VP}" if needed else "enough to trigger the end"
    whose = f"{keys.player}: " if keys.player else ""
    heading = f"{whose}{total.total} VP, {verdict}."
    blocks: list[Block] = [Line(heading, "heading"), working(total.terms, ("VP", total.total))]
    return Result({"vp": total.total, "needed": needed}, blocks, total.terms)


def _upgrade_at_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    player = state.player(state.answering_for(given.get("player", state.turn.player)))
    held = {"level": player.level, "energy": player.energy, "culture": player.culture}
    return held | {"player": player.name, "follow": player is not state.roller, "follow_cost": state.turn.follow_cost}


def _score_at_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    player = state.player(given.get("player", state.turn.player))
    held = {"level": player.level, "planets": [state.planets[name] for name in player.colonies], "player": player.name}
    return held | {"chart": state.chart(player) if player.is_rogue and "level" not in given else None}


UPGRADE = Calculator(
    "calc",
    "upgrade",
    "the next level, and how to pay",
    Upgrade,
    upgrade,
    _upgrade_at_the_table,
    without=("follow_cost",),
)
SCORE = Calculator(
    "calc",
    "score",
    "victory points, and how many more end the game",
    Score,
    score,
    _score_at_the_table,
    without=("chart",),
)
