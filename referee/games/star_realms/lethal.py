"""`calc lethal`: is this much Combat enough to win?"""

from typing import Annotated, Any

from msgspec import Struct

from referee.engine.sums import Calculator, Result, Sum, working
from referee.errors import Refused
from referee.games.star_realms.cards import CARDS, PILE
from referee.games.star_realms.state import State
from referee.language.keys import Key
from referee.reply import Term
from referee.views import Line


class Lethal(Struct):
    authority: Annotated[int, Key("the defender's Authority")]
    combat: Annotated[int, Key("the attacker's Combat")]
    bases: Annotated[list[str], Key("the defender's bases", PILE)] = []


def require_bases(cards: list[str]) -> None:
    for name in cards:
        if not CARDS[name].is_base:
            raise Refused("bases", f"{name} is a ship, not a base.")


def lethal(keys: Lethal) -> Result:
    require_bases(keys.bases)
    outposts = [
        Term(f"{name}'s Defense", CARDS[name].defense, "outposts") for name in keys.bases if CARDS[name].is_outpost
    ]
    needed = Sum([*outposts, Term("Authority", keys.authority, "winning")])
    damage, short = max(0, keys.combat - Sum(outposts).total), needed.total - keys.combat
    verdict = f"Not lethal: {short} short" if short > 0 else f"Lethal, with {-short} to spare"
    return Result(
        {"needed": needed.total, "damage": damage, "lethal": short <= 0},
        [
            Line(f"{verdict}. Of {keys.combat} Combat, {damage} reaches the player.", "heading"),
            working(needed.terms, ("Combat needed", needed.total)),
        ],
        needed.terms,
    )


def _from_the_table(state: State, _: dict[str, Any]) -> dict[str, Any]:
    return {"authority": max(0, state.opponent.authority), "combat": state.turn.combat, "bases": state.opponent.bases}


LETHAL = Calculator("calc", "lethal", "whether the Combat is enough to win", Lethal, lethal, _from_the_table)
