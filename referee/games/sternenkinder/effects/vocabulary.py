"""The effect vocabulary. Governments and policies are written in it, and so is whatever the table `define`s.

An effect is one of FORMS, then any number of `per [N] COUNT`, `if X`, `unless X`, `max N` and `min N`.
"""

import re
from functools import cache

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.effects.counts import COUNTS
from referee.games.sternenkinder.tables import CAPACITIES, RESOURCES, buildings
from referee.games.sternenkinder.words import ACTION, RESOURCE, UNIT
from referee.language.names import fold, resolve
from referee.language.slots import Name, Number

# Each kind's arguments, and what it means.
FORMS = {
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
FITTINGS = ("projectile", "energy", "rockets", "protection")
# The THINGs beside single units and buildings. Statecraft is all that is paid for but institutional actions.
GROUPS = (
    *("unit", "ship", "warship", "grouped warship", "ground unit", "mercenary", "building", "resource building"),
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
}
_PAID_IN = Name("resource", (*RESOURCES, *CAPACITIES))
_AMOUNT, _POSITIVE = Number(-999, 999), Number(1, 999)
_CLAUSE = re.compile(r" (per|if|unless|max|min) ")


class Effect(Struct, frozen=True):
    """`of` is the resource or kind of action, and `thing` what a price, trade or trait is about. `text` spells it all
    out. `conditions` are counts or cards, each with whether it must be there."""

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


@cache
def effect(typed: str) -> Effect:
    """Raises Invalid. A `?` anywhere marks a guess."""
    head, *clauses = _CLAUSE.split(" ".join(typed.lower().replace("?", "").split()))
    word, _, arguments = head.partition(" ")
    kind = resolve(word, FORMS, "effect", hint="`show effects` lists them.")
    words, amount, of, thing = _arguments(kind, arguments)
    per, conditions, limits = [], [], {}
    for clause, text in zip(clauses[::2], clauses[1::2], strict=True):
        if clause == "per":
            number, _, rest = text.partition(" ")
            number, counted = (number, rest) if number.isdecimal() else ("1", text)
            per.append((_POSITIVE.read(number, None), resolve(counted, COUNTS, "count")))
            text = f"{per[-1][0]} {per[-1][1]}".removeprefix("1 ")
        elif clause in ("if", "unless"):
            conditions.append((text, clause == "if"))
        else:
            limits[clause] = Number().read(text, None)
        words += [clause, text]
    return Effect(
        " ".join([kind, *words]),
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
    )


def _arguments(kind: str, text: str) -> tuple[list[str], int, str, str]:
    """The arguments spelt out, and among them the amount, its resource and the thing."""
    form = FORMS[kind][0].split()
    found = text.rsplit(maxsplit=len(form) - 1) if form[0] == "THING" else text.split()
    if len(found) != len(form) or (kind == "trade" and found[2] not in ("to", "and")):
        raise Invalid(f"That effect should read `{kind} {FORMS[kind][0]}`.")
    words, amount, of, thing = [], 1, "", ""
    for part, word in zip(form, found, strict=True):
        if part == "N":
            amount = (_POSITIVE if kind == "trade" else _AMOUNT).read(word, None)
            word = str(amount)
        elif part == "THING":
            word = thing = _thing(word)
        elif part == "NAME":
            word = thing = resolve(word, TRAITS, "trait")
        elif part == "RES" and of:
            word = thing = RESOURCE.read(word, None)
        elif part in ("RES", "KIND"):
            slot = ACTION if part == "KIND" else _PAID_IN if kind in ("discount", "surcharge") else RESOURCE
            word = of = slot.read(word, None)
        words.append(word)
    return words, amount, of, thing


def _thing(typed: str) -> str:
    for name in (*GROUPS, *buildings()):
        if fold(name) == fold(typed):
            return f"{name} building" if f"{name} building" in GROUPS else name
    return UNIT.read(typed, None)
