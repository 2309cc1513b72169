"""`calc pay` and `calc score`."""

from itertools import islice
from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Block, Grid, Line
from referee.engine.sums import Calculator, Result, working
from referee.engine.visibility import OWNER
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.games.galactic_tableau.cards import CARDS, Box, Prices, too_many
from referee.games.galactic_tableau.naming import CARD, CARD_LIST
from referee.games.galactic_tableau.scoring import build_vps, total
from referee.games.galactic_tableau.selling import Bill
from referee.games.galactic_tableau.state import State
from referee.language.keys import Key

MOST_SALES = 50_000
MOST_SALES_SHOWN = 15


class Pay(Struct):
    hand: Annotated[list[str], Key("the other cards of the hand", CARD_LIST)]
    card: Annotated[str | None, Key("the card to build", CARD)] = None
    cost: Annotated[int | None, Key("or its build cost, before any discount")] = None
    budget: Annotated[int, Key("the budget")] = 0
    tableau: Annotated[list[str], Key("the builder's tableau", CARD_LIST)] = []
    prices: Annotated[Prices, Key("selling prices and build costs as printed, or exchanged")] = "printed"
    box: Annotated[Box | None, Key("the table's cards")] = None


class Score(Struct):
    tableau: Annotated[list[str], Key("the cards built", CARD_LIST)]
    vp: Annotated[int | None, Key("the VP pile, with any tallied VPs")] = None
    box: Annotated[Box | None, Key("the table's cards")] = None


def _require_copies(box: Box, cards: list[str]) -> None:
    if excess := too_many(box, cards):
        raise Refused("components", excess)


def _bill(keys: Pay) -> Bill:
    box = keys.box or CARDS
    if keys.card is not None and keys.cost is None:
        return Bill(keys.card, box[keys.card].builds_for(keys.prices), keys.budget, keys.tableau, keys.prices, box)
    if keys.cost is not None and keys.card is None:
        return Bill("the card", keys.cost, keys.budget, keys.tableau, keys.prices, box)
    raise Invalid("This needs either card= (the card to build) or cost= (its build cost).")


def pay(keys: Pay) -> Result:
    bill = _bill(keys)
    _require_copies(bill.box, [*keys.hand, *keys.tableau, *([keys.card] if keys.card else [])])
    if dearer := bill.dearer(keys.hand):
        raise Refused("robotized", dearer)
    sales = list(islice(bill.sales(keys.hand), MOST_SALES + 1))
    if len(sales) > MOST_SALES:
        raise Invalid(f"That hand can pay in over {MOST_SALES} ways. Leave out the cards that you mean to keep.")
    sales.sort(key=lambda sale: (len(sale), [bill.box[name].number for name in sale]))
    need, sets = bill.need, [" + ".join(sale) for sale in sales]
    value = {"cost": bill.cost.total, "need": need.total, "payable": bool(sales) or not need.total}
    blocks = [*_verdict(bill, keys.hand, sales), working(need.terms, ("needed from a sale", need.total))]
    return Result(value | {"count": len(sets), "sets": sets}, blocks, need.terms)


def _verdict(bill: Bill, hand: list[str], sales: list[list[str]]) -> list[Block]:
    need = bill.need.total
    if not need:
        return [Line("Payable with no sale, so nothing may be sold.", "heading")]
    if not sales:
        return [Line(f"Not payable: {need}$ is needed, and the whole hand fetches {bill.raised(hand)}$.", "heading")]
    rows = [(bill.raised(sale) - need, " + ".join(sale)) for sale in sales[:MOST_SALES_SHOWN]]
    more = [Line(f"  and {len(sales) - len(rows)} more, which --json lists", "quiet")] if sales[len(rows) :] else []
    return [Line(f"{plural(len(sales), 'legal sale')} for {need}$:", "heading"), Grid(rows, ("Change", "Sell")), *more]


def score(keys: Score) -> Result:
    box = keys.box or CARDS
    _require_copies(box, keys.tableau)
    built = build_vps(box, keys.tableau)
    points = built if keys.vp is None else total(box, keys.tableau, keys.vp)
    rest = "Add a VP pile with vp=N." if keys.vp is None else f"With the VP pile, the score is {points.total}."
    heading = Line(f"{plural(built.total, 'Build VP')}. {rest}", "heading")
    blocks: list[Block] = [heading, working(points.terms, ("total", points.total))]
    return Result({"build": built.total, "total": points.total}, blocks, points.terms)


def _payer(state: State, _: dict[str, Any]) -> dict[str, Any]:
    return {
        "budget": state.turn.budget,
        "tableau": state.active.cards,
        "prices": state.options.prices,
        "box": state.box,
    }


def _scorer(state: State, given: dict[str, Any]) -> dict[str, Any]:
    """The active player's tableau, with the VPs unless they are hidden."""
    player = state.active
    if "tableau" in given:
        return {"box": state.box}
    return {"tableau": player.cards, "vp": None if state.vp_hidden else player.vp + player.tally, "box": state.box}


PAY = Calculator(
    "calc", "pay", "every sale that may pay for a build", Pay, pay, _payer, seen_by=OWNER, without=("box",)
)
SCORE = Calculator("calc", "score", "what a tableau and a VP pile are worth", Score, score, _scorer, without=("box",))
