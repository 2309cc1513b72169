"""The effect vocabulary. Governments and policies are written in it, and so is whatever the table `define`s.

An effect is one of FORMS, then any number of `per [N] COUNT`, `if [N] X`, `unless [N] X`, `max N` and `min N`. A
standing one may be `for everyone`. A triggered one happens `on EVENT`, by default when its card is used.
"""

import re
from functools import cache

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import AREAS, CAPACITIES, RESOURCES, buildings
from referee.games.sternenkinder.data.units import UnitName
from referee.games.sternenkinder.effects.counts import COUNTS, SUMS
from referee.games.sternenkinder.model.state import PHASES
from referee.games.sternenkinder.model.words import ACTION, FACTION, GOVERNMENT, GRANT, RESOURCE, UNIT
from referee.language.names import fold, resolve
from referee.language.slots import Name, Number, Slot

# Each kind's arguments, and what it means.
STANDING = {
    "income": ("N RES", "more income"),
    "upkeep": ("N RES", "more upkeep"),
    "vp": ("N", "victory points"),
    "size": ("N", "state size"),
    "votes": ("N", "votes"),
    "ground": ("N", "ground capacity"),
    "space": ("N", "space capacity"),
    "move": ("N", "speed of civilian ships"),
    "slots": ("N", "building slots on each planet"),
    "policies": ("N", "room for policies"),
    "counselors": ("N", "room for counselors"),
    "police": ("N", "police on each own planet that has none"),
    "spoils": ("N", "more resources for a met war objective"),
    "actions": ("N KIND", "political actions"),
    "trade": ("N RES to|and RES", "a ratio of N:1, one way or both"),
    "discount": ("THING N RES", "off a price"),
    "surcharge": ("THING N RES", "on top of a price"),
    "percent": ("THING N", "added to a price, rounded up"),
    "relief": ("THING N RES", "off each one's upkeep"),
    "exempt": ("THING", "no upkeep of its own"),
    "trait": ("NAME", "a rule of its own"),
    "fleets": ("N", "easy combat: a ship size"),
    "projectile": ("N", "easy combat: more dice"),
    "energy": ("N", "easy combat: added to rolls"),
    "rockets": ("N", "easy combat: more damage"),
    "protection": ("N", "easy combat: more hull"),
}
KEYWORDS = {
    "always": ("", "a law: only as the round's first ballot"),
    "repeatable": ("", "a law: may pass again, and stacks; a use: any number of times"),
    "competition": ("", "a law: is scored and removed in its second end phase"),
    "area": ("AREA", "a technology's area"),
}
RULES_OF_USE = {
    "usable": ("PHASE", "`use` works in that phase, or `any`"),
    "cost": ("N RES", "the price of a use; also in capacity or favor"),
    "uses": ("N", "uses a round, in place of 1"),
    "spends": ("KIND", "a use takes that political action"),
    "needs": ("N COUNT", "a use needs that many"),
    "once": ("", "one use in the game"),
    "out-of-turn": ("", "a use needs neither the turn nor an action"),
}
TRIGGERED = {
    "gain": ("N RES", "resources"),
    "refund": ("N", "1 of every N resources paid comes back"),
    "owed": ("N", "resources of your choice"),
    "points": ("N", "victory points, for good"),
    "eyes": ("N", "more eyes on the card, up to its `max`"),
    "die": ("N", "turns the card's die to N"),
    "favor": ("N FACTION", "favor"),
    "grant": ("N GRANT", "something free to `take`"),
    "sanctions": ("N", "sanction levels"),
    "unit": ("N UNIT", "military units"),
    "card": ("CARD", "a card"),
    "counselor": ("CARD", "a counselor"),
    "become": ("GOVERNMENT", "a new government"),
    "discard": ("", "the card leaves"),
    "special": ("", "a printed card's rule of its own"),
}
FORMS = STANDING | KEYWORDS | RULES_OF_USE | TRIGGERED
EVENTS = {
    "use": "the card is used, or the objective claimed",
    "adoption": "the card comes into play",
    "politics": "politics begins",
    "income": "income has been paid",
    "economy": "the economy phase begins",
    "after-economy": "the economy phase ends",
    "battle": "the battle phase begins",
    "end": "the round ends",
    "war": "you enter a war",
    "kill": "you destroy a military unit",
    "civilian-kill": "you destroy a civilian ship",
    "neutral-fleet": "you destroy a neutral fleet",
    "damage": "your ships have fought a battle; their damage is counted",
    "conquest": "you conquer a planet",
    "building": "you pay for a building or an upgrade",
    "growth": "you found a colony, or a planet of yours gains a level",
    "connection": "anyone's colony is connected for the first time",
    "exploring": "your research ship reveals a hex",
    "anomaly": "you finish an anomaly",
    "law": "a ballot passes your law; the gold cubes are counted",
    "trade": "you trade outside your federation; your treaties with them are counted",
    "network": "a network of yours gains a level",
    "crime": "your illegal action hits a player's planet or piece",
    "harm": "your institutional action harms a player",
    "theft": "your agent steals resources",
    "pirate": "a pirate unit is placed",
}
EVERYONE = " for everyone"
FITTINGS = ("projectile", "energy", "rockets", "protection")
# The THINGs beside single units and buildings. Statecraft is all that is paid for but institutional actions.
GROUPS = (
    *("unit", "ship", "warship", "grouped warship", "ground unit", "mercenary", "seele mercenary"),
    *("building", "resource building"),
    *(f"{kind} building" for kind in (*RESOURCES, "capacity")),
    *("growth", "technology", "government", "policy", "counselor", "contract", "institution", "underground"),
    *("cabinet", "vote", "statecraft"),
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
_PAID_IN = Name("resource", (*RESOURCES, *CAPACITIES))
_COST = Name("resource", (*RESOURCES, *CAPACITIES, "favor"))
_NAMED: dict[str, Slot[str]] = {
    "NAME": Name("trait", TRAITS),
    "AREA": Name("area", AREAS),
    "PHASE": Name("phase", (*PHASES, "any")),
    "COUNT": Name("count", COUNTS),
    "FACTION": FACTION,
    "GRANT": GRANT,
    "UNIT": UnitName(lambda unit: unit.kind != "objective" and not unit.has("civil")),
    "GOVERNMENT": GOVERNMENT,
}
_AMOUNT, _POSITIVE = Number(-999, 999), Number(1, 999)
_CLAUSE = re.compile(r" (per|if|unless|max|min|on) ")


class Effect(Struct, frozen=True):
    """`of` is the resource or kind of action, and `thing` what a price, trade or trait is about. `text` spells it all
    out. `conditions` are counts or cards, each with whether it must be there. `on` is what triggers it."""

    text: str
    kind: str
    amount: int = 1
    of: str = ""
    thing: str = ""
    both_ways: bool = False
    per: tuple[tuple[int, str], ...] = ()
    conditions: tuple[tuple[str, bool], ...] = ()
    most: int | None = None
    least: int = 0
    guess: bool = False
    on: str = ""
    everyone: bool = False


@cache
def effect(typed: str) -> Effect:
    """Raises Invalid. A `?` anywhere marks a guess."""
    plain = " ".join(typed.lower().replace("?", "").split())
    head, *clauses = _CLAUSE.split(plain.replace(EVERYONE, ""))
    word, _, arguments = head.partition(" ")
    kind = word if word in FORMS else resolve(word, FORMS, "effect", prefer=STANDING, hint="`show effects` lists them.")
    words, amount, of, thing = _arguments(kind, arguments)
    per, conditions, limits, on = [], [], {}, "use" if kind in TRIGGERED else ""
    for clause, text in zip(clauses[::2], clauses[1::2], strict=True):
        if clause == "per":
            number, _, rest = text.partition(" ")
            number, counted = (number, rest) if number.isdecimal() else ("1", text)
            per.append(
                (_POSITIVE.read(number, None), counted if counted in COUNTS else resolve(counted, COUNTS, "count"))
            )
            text = f"{per[-1][0]} {per[-1][1]}".removeprefix("1 ")
        elif clause in ("if", "unless"):
            conditions.append((text, clause == "if"))
        elif clause == "on":
            on = text = text if text in EVENTS else resolve(text, EVENTS, "event")
        else:
            limits[clause] = Number().read(text, None)
        words += [clause, text]
    _check(kind, on, [count for _, count in per] + [least(text)[1] for text, _ in conditions], EVERYONE in plain)
    return Effect(
        " ".join([kind, *words]) + (EVERYONE if EVERYONE in plain else ""),
        kind,
        amount,
        of,
        thing,
        both_ways=kind == "trade" and words[2] == "and",
        per=tuple(per),
        conditions=tuple(conditions),
        most=limits.get("max"),
        least=limits.get("min", 0),
        guess="?" in typed,
        on=on,
        everyone=EVERYONE in plain,
    )


def least(condition: str) -> tuple[int, str]:
    """`3 eye` is a number and a count. Without one, it is 1."""
    number, _, rest = condition.partition(" ")
    return (int(number[:9]), rest) if number.isdecimal() and rest in COUNTS else (1, condition)


def _check(kind: str, on: str, counts: list[str], everyone: bool) -> None:
    if on and kind not in TRIGGERED:
        text = f"Only a triggered effect happens `on` an event, and `{kind}` is none."
        raise Invalid(f"{text} `show effects` lists them.")
    if kind == "become" and on != "use":
        raise Invalid("A government changes only `on use`.")
    if everyone and kind not in STANDING:
        raise Invalid(f"Only a standing effect is `for everyone`, and `{kind}` is none.")
    if kind in STANDING and (circular := {*SUMS} & {*counts}):
        raise Invalid(f"A standing effect can't count {min(circular)}, as it might count itself.")


def _arguments(kind: str, text: str) -> tuple[list[str], int, str, str]:
    """The arguments spelt out, and among them the amount, its resource and the thing."""
    form = FORMS[kind][0].split()
    found = text.rsplit(maxsplit=len(form) - 1) if form[:1] == ["THING"] else text.split()
    if form and form[-1] in ("COUNT", "UNIT", "CARD"):
        found = text.split(maxsplit=len(form) - 1)
    if len(found) != len(form) or (kind == "trade" and found[2] not in ("to", "and")):
        raise Invalid(f"That effect should read `{f'{kind} {FORMS[kind][0]}'.strip()}`.")
    words, amount, of, thing = [], 1, "", ""
    for part, word in zip(form, found, strict=True):
        if part == "N":
            amount = (_POSITIVE if kind in ("trade", "refund", "cost", "needs") else _AMOUNT).read(word, None)
            word = str(amount)
        elif part == "THING":
            word = thing = _thing(word)
        elif part in _NAMED:
            word = thing = _NAMED[part].read(word, None)
        elif part == "CARD":
            thing = word
        elif part == "RES" and of:
            word = thing = RESOURCE.read(word, None)
        elif part in ("RES", "KIND"):
            slot = ACTION if part == "KIND" else _PAID_IN if kind in ("discount", "surcharge") else RESOURCE
            word = of = (_COST if kind == "cost" else slot).read(word, None)
        words.append(word)
    return words, amount, of, thing


def _thing(typed: str) -> str:
    for name in (*GROUPS, *buildings()):
        if fold(name) == fold(typed):
            return f"{name} building" if f"{name} building" in GROUPS else name
    return UNIT.read(typed, None)
