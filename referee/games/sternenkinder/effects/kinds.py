"""The kinds of effect: the form, the meaning and the role of each."""

from enum import Enum, auto

from referee.games.sternenkinder.data.tables import AREAS, CAPACITIES, RESOURCES, buildings
from referee.games.sternenkinder.data.units import UnitName
from referee.games.sternenkinder.effects.counts import COUNTS
from referee.games.sternenkinder.model.state import PHASES
from referee.games.sternenkinder.model.words import ACTION, FACTION, GOVERNMENT, GRANT, RESOURCE, UNIT
from referee.language.cursor import Cursor
from referee.language.effects import Argument, Vocabulary
from referee.language.names import fold
from referee.language.slots import Name, Number, Offer, Slot, Words

# The THINGs beside single units and buildings. Statecraft is all that is paid for but institutional actions.
GROUPS = (
    *("unit", "ship", "warship", "grouped warship", "ground unit", "mercenary", "seele mercenary"),
    *("building", "resource building"),
    *(f"{kind} building" for kind in (*RESOURCES, "capacity")),
    *("growth", "technology", "government", "policy", "counselor", "contract", "institution", "underground"),
    *("cabinet", "vote", "equipment", "statecraft"),
)
TRAITS = {
    "center-every-round": "the galactic center pays every round",
    "declares-no-war": "can't declare war",
    "indoctrinated": "the first two eyes of a war don't count, and then only every second",
    "pooled-income": "the federation splits its net income evenly",
    "shared-technology": "the federation's members hold each other's technologies",
    "united-fleets": "the other members get a copy of each unit bought, and share shipyards and capacity",
    "all-gates": "uses every player's gates",
    "army-for-hire": "others may hire your military units",
    "battlesuits": "may buy Flut battlesuits",
    "boundless": "holds every technology that raises the state size",
    "culture-for-arms": "culture may pay for military units and their upkeep",
    "defecting-militia": "your militia fight for the attacker",
    "drilled-militia": "your militia fight as infantry",
    "flash-contracts": "mercenaries may join a fleet directly",
    "head-start": "your first work on an anomaly adds a level at once",
    "hidden-ways": "your networks cloak, speed and launch ships, and may be 2 levels higher",
    "lender": "others may borrow your AWE",
    "loyal-troops": "your ground units can't be recruited or subverted",
    "seele-partner": "may hire Seele's mercenaries, and hire as an economy action",
    "surveying-fleets": "a fleet may stand in for a research ship",
}


class Role(Enum):
    """Where a kind takes effect."""

    STANDING = auto()  # in the sums, through `standing.py`
    KEYWORD = auto()  # in the rules of laws and technologies
    RULE_OF_USE = auto()  # in `use`
    TRIGGERED = auto()  # on its event, in `powers/triggered.py`


class _Thing(Slot[str, None]):
    """One of GROUPS, a building or a unit."""

    def read(self, text: str, state: None) -> str:
        for name in (*GROUPS, *buildings()):
            if fold(name) == fold(text):
                return f"{name} building" if f"{name} building" in GROUPS else name
        return UNIT.read(text, None)

    def options(self, at: Cursor[None]) -> list[Offer]:
        return [*GROUPS, *buildings(), *UNIT.completions("", None)]


POSITIVE = Number[None](1, 999)
_PAID_IN = Name[None]("resource", (*RESOURCES, *CAPACITIES))
_COST = Name[None]("resource", (*RESOURCES, *CAPACITIES, "favor"))
_SLOTS: dict[str, Argument] = {
    "n": Number(-999, 999),
    "res": RESOURCE,
    "way": Name("word", ("to", "and")),
    "other": RESOURCE,
    "kind": ACTION,
    "thing": _Thing(),
    "name": Name("trait", TRAITS),
    "area": Name("area", AREAS),
    "phase": Name("phase", (*PHASES, "any")),
    "count": Name("count", COUNTS),
    "faction": FACTION,
    "grant": GRANT,
    "unit": UnitName(lambda unit: unit.kind != "objective" and not unit.has("civil")),
    "government": GOVERNMENT,
    "card": Words("a card", "relic"),
}

_STANDING = Vocabulary[Role]("effect", _SLOTS)
_STANDING.declare("income N RES", "more income", Role.STANDING)
_STANDING.declare("upkeep N RES", "more upkeep", Role.STANDING)
_STANDING.declare("vp N", "victory points", Role.STANDING)
_STANDING.declare("size N", "state size", Role.STANDING)
_STANDING.declare("votes N", "votes", Role.STANDING)
_STANDING.declare("ground N", "ground capacity", Role.STANDING)
_STANDING.declare("space N", "space capacity", Role.STANDING)
_STANDING.declare("move N", "speed of civilian ships", Role.STANDING)
_STANDING.declare("slots N", "building slots on each planet", Role.STANDING)
_STANDING.declare("policies N", "room for policies", Role.STANDING)
_STANDING.declare("counselors N", "room for counselors", Role.STANDING)
_STANDING.declare("police N", "police on each own planet that has none", Role.STANDING)
_STANDING.declare("spoils N", "more resources for a met war objective", Role.STANDING)
_STANDING.declare("actions N KIND", "political actions", Role.STANDING)
_STANDING.declare(
    "trade N RES WAY OTHER", "a ratio of N:1, one way or both", Role.STANDING, n=POSITIVE, shown="N RES to|and RES"
)
_STANDING.declare("discount THING N RES", "off a price", Role.STANDING, res=_PAID_IN)
_STANDING.declare("surcharge THING N RES", "on top of a price", Role.STANDING, res=_PAID_IN)
_STANDING.declare("percent THING N", "added to a price, rounded up", Role.STANDING)
_STANDING.declare("relief THING N RES", "off each one's upkeep", Role.STANDING)
_STANDING.declare("exempt THING", "no upkeep of its own", Role.STANDING)
_STANDING.declare("trait NAME", "a rule of its own", Role.STANDING)
_STANDING.declare("fleets N", "easy combat: a ship size", Role.STANDING)
_STANDING.declare("projectile N", "easy combat: more dice", Role.STANDING)
_STANDING.declare("energy N", "easy combat: added to rolls", Role.STANDING)
_STANDING.declare("rockets N", "easy combat: more damage", Role.STANDING)
_STANDING.declare("protection N", "easy combat: more hull", Role.STANDING)

KINDS = Vocabulary("effect", _SLOTS, _STANDING, prefer=_STANDING, hint="`show effects` lists them.")
KINDS.declare("always", "a law: only as the round's first ballot", Role.KEYWORD)
KINDS.declare("repeatable", "a law: may pass again, and stacks; a use: any number of times", Role.KEYWORD)
KINDS.declare("competition", "a law: is scored and removed in its second end phase", Role.KEYWORD)
KINDS.declare("area AREA", "a technology's area", Role.KEYWORD)

KINDS.declare("usable PHASE", "`use` works in that phase, or `any`", Role.RULE_OF_USE)
KINDS.declare("cost N RES", "the price of a use; also in capacity or favor", Role.RULE_OF_USE, n=POSITIVE, res=_COST)
KINDS.declare("uses N", "uses a round, in place of 1", Role.RULE_OF_USE)
KINDS.declare("spends KIND", "a use takes that political action", Role.RULE_OF_USE)
KINDS.declare("needs N COUNT", "a use needs that many", Role.RULE_OF_USE, n=POSITIVE)
KINDS.declare("once", "one use in the game", Role.RULE_OF_USE)
KINDS.declare("out-of-turn", "a use needs neither the turn nor an action", Role.RULE_OF_USE)

KINDS.declare("gain N RES", "resources", Role.TRIGGERED)
KINDS.declare("refund N", "1 of every N resources paid comes back", Role.TRIGGERED, n=POSITIVE)
KINDS.declare("owed N", "resources of your choice", Role.TRIGGERED)
KINDS.declare("points N", "victory points, for good", Role.TRIGGERED)
KINDS.declare("eyes N", "more eyes on the card, up to its `max`", Role.TRIGGERED)
KINDS.declare("die N", "turns the card's die to N", Role.TRIGGERED)
KINDS.declare("favor N FACTION", "favor", Role.TRIGGERED)
KINDS.declare("grant N GRANT", "something free to `take`", Role.TRIGGERED)
KINDS.declare("sanctions N", "sanction levels", Role.TRIGGERED)
KINDS.declare("unit N UNIT", "military units", Role.TRIGGERED)
KINDS.declare("card CARD", "a card", Role.TRIGGERED)
KINDS.declare("counselor CARD", "a counselor", Role.TRIGGERED)
KINDS.declare("become GOVERNMENT", "a new government", Role.TRIGGERED)
KINDS.declare("discard", "the card leaves", Role.TRIGGERED)
KINDS.declare("special", "a printed card's rule of its own", Role.TRIGGERED)
