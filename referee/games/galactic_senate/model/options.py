"""The options: where a ruling of ours may be played another way."""

from typing import Annotated, Literal

from referee.engine.state import Record
from referee.language.keys import Key
from referee.language.slots import Number


class LedgerOptions(Record):
    """The options that bear on the accounts."""

    debt: Annotated[Literal["wipe", "carry"], Key("unpaid debt is wiped after its unrest check, or stays")] = "wipe"
    tax_check: Annotated[Literal["civilian", "line"], Key("an unrest check per civilian taxed, or per `tax`")] = (
        "civilian"
    )
    min_lp: Annotated[Literal["gross", "net"], Key("the least of 1 LP holds before maintenance, or after")] = "gross"


class Options(LedgerOptions):
    goal: Annotated[int | None, Key("the GA that ends the game; none by default", Number(1))] = None
    range: Annotated[Literal["links", "distance"], Key("range counts links, or distance chits")] = "links"
    supply: Annotated[Literal["local", "empire"], Key("supply is counted per system, or as one pool")] = "local"
    ruler: Annotated[Literal["wins", "title"], Key("the Galactic Ruler wins, or only holds a title")] = "wins"
    pace: Annotated[
        Literal["plain", "brisk"], Key("brisk asks for the set-up, and opens each called action", guided="brisk")
    ] = "plain"
