"""The effect vocabulary. Governments and policies are written in it, and so is whatever the table `define`s.

An effect is one of KINDS, then any number of `per [N] COUNT`, `if [N] X`, `unless [N] X`, `max N` and `min N`. A
standing one may be `for everyone`. A triggered one happens `on EVENT`, by default when its card is used.
"""

import re
from functools import cache

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.effects.counts import COUNTS, SUMS
from referee.games.sternenkinder.effects.kinds import KINDS, POSITIVE, Role
from referee.language.effects import Word
from referee.language.names import resolve
from referee.language.slots import Number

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
    read = KINDS.read(head)
    words, per, conditions, limits = [str(read)], [], [], {}
    on = "use" if read.does is Role.TRIGGERED else ""
    for clause, text in zip(clauses[::2], clauses[1::2], strict=True):
        if clause == "per":
            number, _, rest = text.partition(" ")
            number, counted = (number, rest) if number.isdecimal() else ("1", text)
            per.append(
                (POSITIVE.read(number, None), counted if counted in COUNTS else resolve(counted, COUNTS, "count"))
            )
            text = f"{per[-1][0]} {per[-1][1]}".removeprefix("1 ")
        elif clause in ("if", "unless"):
            conditions.append((text, clause == "if"))
        elif clause == "on":
            on = text = text if text in EVENTS else resolve(text, EVENTS, "event")
        else:
            limits[clause] = Number().read(text, None)
        words += [clause, text]
    _check(read.word, on, [count for _, count in per] + [least(text)[1] for text, _ in conditions], EVERYONE in plain)
    things = (value for slot, value in read.arguments.items() if slot not in ("n", "res", "kind", "way"))
    return Effect(
        " ".join(words) + (EVERYONE if EVERYONE in plain else ""),
        read.name,
        amount=read.arguments.get("n", 1),
        of=read.arguments.get("res") or read.arguments.get("kind", ""),
        thing=next(things, ""),
        both_ways=read.arguments.get("way") == "and",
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


def _check(word: Word[Role], on: str, counts: list[str], everyone: bool) -> None:
    kind, role = word.name, word.does
    if on and role is not Role.TRIGGERED:
        text = f"Only a triggered effect happens `on` an event, and `{kind}` is none."
        raise Invalid(f"{text} `show effects` lists them.")
    if kind == "become" and on != "use":
        raise Invalid("A government changes only `on use`.")
    if everyone and role is not Role.STANDING:
        raise Invalid(f"Only a standing effect is `for everyone`, and `{kind}` is none.")
    if role is Role.STANDING and (circular := {*SUMS} & {*counts}):
        raise Invalid(f"A standing effect can't count {min(circular)}, as it might count itself.")
