"""`calc lethal`: is this much Combat enough to win?"""

from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Line
from referee.engine.sums import Calculator, Result, Sum, working
from referee.errors import Refused
from referee.games.star_realms.cards import CARDS, Box
from referee.games.star_realms.naming import PILE
from referee.games.star_realms.state import State
from referee.language.keys import Key
from referee.reply import Term


class Lethal(Struct):
    authority: Annotated[int, Key("the defender's Authority")]
    combat: Annotated[int, Key("the attacker's Combat")]
    bases: Annotated[list[str], Key("the defender's bases", PILE)] = []
    box: Annotated[Box | None, Key("the table's cards")] = None


def require_bases(box: Box, cards: list[str]) -> None:
    for name in cards:
        if not box[name].is_base:
            raise Refused("bases", f"{name} is a ship, not a base.")


def lethal(keys: Lethal) -> Result:
    box = keys.box or CARDS
    require_bases(box, keys.bases)
    outposts = [Term(f"{name}'s Defense", box[name].defense, "outposts") for name in keys.bases if box[name].is_outpost]
    needed = Sum([*outposts, Term("Authority", keys.authority, "winning")])
    damage = max(0, keys.combat - Sum(outposts).total)
    short = needed.total - keys.combat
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
    foe = state.opponent
    return {
        "authority": max(0, foe.authority),
        "combat": state.turn.combat,
        "bases": state.bases(foe),
        "box": state.box,
    }


LETHAL = Calculator(
    "calc", "lethal", "whether the Combat is enough to win", Lethal, lethal, _from_the_table, without=("box",)
)
