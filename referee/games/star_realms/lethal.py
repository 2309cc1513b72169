"""`calc lethal`: is this much Combat enough to win?"""

from collections import Counter
from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Line
from referee.engine.state import PLAYER_NAME
from referee.engine.sums import Calculator, Result, Sum, working
from referee.errors import Invalid, Refused
from referee.games.star_realms.cards import Box
from referee.games.star_realms.combat import shield_of
from referee.games.star_realms.naming import PILE, box_for
from referee.games.star_realms.powers import trait
from referee.games.star_realms.state import State
from referee.language.keys import Key
from referee.language.slots import Number, Slot
from referee.reply import Term


class AtTheTable(Slot[str, State | None]):
    """A player, for the sum with that `command`."""

    def __init__(self, command: str) -> None:
        self.command = command

    def read(self, text: str, state: State | None) -> str:
        if state is None:
            raise Invalid(f"this key works only at the table, as in `referee do {self.command} player=bob`.")
        return PLAYER_NAME.read(text, state)


class Lethal(Struct):
    authority: Annotated[int, Key("the defender's Authority")]
    combat: Annotated[int, Key("the attacker's Combat")]
    bases: Annotated[list[str], Key("the defender's bases", PILE)] = []
    shield: Annotated[int, Key("what the defender's gambits take off an attack")] = 0
    fortified: Annotated[int, Key("what gambits add to each base's Defense", Number(-9, 9))] = 0
    player: Annotated[str | None, Key("at the table: the defender", AtTheTable("calc lethal"))] = None
    box: Annotated[Box | None, Key("the table's cards")] = None


def require_bases(box: Box, cards: list[str]) -> None:
    for name in cards:
        if not box[name].is_base:
            raise Refused("bases", f"{name} is a {box[name].kind}, not a base.")


def too_many(box: Box, cards: list[str]) -> list[Line]:
    """A warning for each card that is named more often than the box has it. Starting cards go by the players."""
    counts = Counter(name for name in cards if box[name].cost)
    return [
        Line(f"The box has {box[name].copies} {name}, not {count}.", "warning")
        for name, count in counts.items()
        if count > box[name].copies > 0
    ]


def lethal(keys: Lethal) -> Result:
    box = keys.box or box_for(keys.bases)
    require_bases(box, keys.bases)
    outposts = [
        Term(f"{name}'s Defense", max(1, box[name].defense + keys.fortified), "outposts")
        for name in keys.bases
        if box[name].is_outpost
    ]
    outposts += [Term("The shield", keys.shield, "gambits")] if keys.shield else []
    needed = Sum([*outposts, Term("Authority", keys.authority, "winning")])
    damage = max(0, keys.combat - Sum(outposts).total)
    short = needed.total - keys.combat
    verdict = f"Not lethal: {short} short" if short > 0 else f"Lethal, with {-short} to spare"
    return Result(
        {"needed": needed.total, "damage": damage, "lethal": short <= 0},
        [
            Line(f"{verdict}. Of {keys.combat} Combat, {damage} reaches {keys.player or 'the player'}.", "heading"),
            working(needed.terms, ("Combat needed", needed.total)),
            *too_many(box, keys.bases),
        ],
        needed.terms,
    )


def _from_the_table(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """By default the nearest opponent to the left. In a team, everybody's outposts count."""
    foe = state.player(given["player"]) if "player" in given else state.opponent
    return {
        "authority": max(0, foe.authority),
        "combat": state.turn.combat,
        "bases": [name for member in state.side(foe) for name in state.bases(member)],
        "shield": shield_of(state, foe),
        "fortified": trait(state, foe, "fortify") - trait(state, state.active, "fortify"),
        "player": foe.name if len(state.players) > 2 else None,
        "box": state.box,
    }


LETHAL = Calculator(
    "calc", "lethal", "whether the Combat is enough to win", Lethal, lethal, _from_the_table, without=("box",)
)
