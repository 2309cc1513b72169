"""The turn's action: a research or a build."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.errors import Refused
from referee.games.galactic_tableau.naming import CARD, hinting, require_copies
from referee.games.galactic_tableau.piles import Event, Resolution, doubt_discarded
from referee.games.galactic_tableau.selling import Bill
from referee.games.galactic_tableau.state import HAND_LIMIT, Built, Galaxy, State
from referee.games.galactic_tableau.triggers import follow_up
from referee.language.cursor import Cursor
from referee.language.slots import ListOf, Slot
from referee.reply import Term

verbs = Verbs()
RESEARCHED, KEPT = 4, 2


@verbs.add("research", "draws 4 cards, keeps 2 and discards 2", candidates=lambda _: ["research"])
def research(play: Galaxy) -> None:
    player, turn = play.state.active, play.state.turn
    play.require_turn(player.name)
    extra = " The extra action can only be a build." if turn.extra_builds else ""
    play.require(not turn.acted, "main-phase", f"{player.name} has already researched or built this turn.{extra}")
    now = Resolution(play)
    turn.acted = True
    turn.spoils = now.reveal(player, RESEARCHED, KEPT, verb="draws")
    now.announce()
    follow_up(play, [Event("research", player)])


def bill_for(state: State, card: str) -> Bill:
    prices = state.options.prices
    return Bill(card, state.box[card].builds_for(prices), state.turn.budget, state.active.cards, prices, state.box)


def _unbuilt(state: State) -> list[str]:
    """Every copy that could be in a hand."""
    built = Counter(state.in_tableaus)
    return [name for name, card in state.box.items() for _ in range(card.copies - built[name])]


def _builds(state: State) -> Iterator[str]:
    """The hand is unseen, so: all that the budget pays for, and one example of a sale."""
    free = list((Counter(_unbuilt(state)) - Counter(state.face_up)).elements())
    bills = [bill_for(state, name) for name in dict.fromkeys(free)]
    yield from (f"build {bill.what}" for bill in bills if not bill.need.total)
    for bill in bills if state.active.hand > 1 else ():
        if not bill.need.total:
            continue
        hand = [name for name in free if name != bill.what and not bill.dearer([name])]
        sale = next(bill.sales(hand[:HAND_LIMIT]), []) or next(bill.sales(hand), [])
        if 0 < len(sale) < state.active.hand:
            yield f"build {bill.what} sell {counted(sale)}"
            return


class _CardToBuild(Slot[str, State]):
    most_words = CARD.most_words

    def read(self, text: str, state: State) -> str:
        with hinting(state, "What is sold goes after `sell`: `build ark sell corvee`. `define NAME` adds a new card."):
            return CARD.read(text, state)

    def completions(self, start: str, state: State) -> list[str]:
        return CARD.completions(start, state)

    def options(self, at: Cursor[State]) -> list[str]:
        return _unbuilt(at.state) if at.state.active.hand else []


def _sellable(at: Cursor[State]) -> list[str]:
    bill = bill_for(at.state, at.given["card"])
    unsold = Counter(_unbuilt(at.state)) - Counter([bill.what, *at.items])
    allowed = [name for name in unsold.elements() if not bill.dearer([name])]
    return bill.further(at.items, allowed, at.state.active.hand - 1)


def _is_paid(at: Cursor[State]) -> bool:
    return not bill_for(at.state, at.given["card"]).shortfall(list(at.items))


@verbs.add(
    "build CARD [sell CARDS]",
    "builds a card, paid from the budget and then from one sale",
    example="build ark sell corvee",
    candidates=_builds,
    card=_CardToBuild(),
    cards=ListOf(CARD.offering(_sellable), enough=_is_paid),
)
def build(play: Galaxy, card: str, cards: list[str] | None = None) -> None:
    state, player, turn = play.state, play.state.active, play.state.turn
    play.require_turn(player.name)
    spent = f"{player.name} has already researched or built this turn."
    play.require(turn.extra_builds or not turn.acted, "main-phase", spent)
    bill, sold = bill_for(state, card), cards or []
    _require_cards(play, [card, *sold])
    _require_payment(play, bill, sold)
    doubt_discarded(play, [card, *sold], f"{player.name}'s hand")

    if turn.extra_builds:
        turn.extra_builds -= 1
    else:
        turn.acted = True
    turn.built = True
    turn.sold += sold
    built = Built(card, slipped=True)
    _pay_and_place(play, bill, built, sold)
    if state.card(built).names:
        _name_a_card(play, built)
    state.face_up += sold
    follow_up(play, [Event("build", player, built)])


def _require_cards(play: Galaxy, cards: list[str]) -> None:
    state, player = play.state, play.state.active
    short = f"That takes {plural(len(cards), 'card')} from the hand, and {player.name} holds {player.hand}."
    play.require(len(cards) <= player.hand, "hand", short)
    play.insist(len(cards) <= player.hand + state.deck, "hand", short)  # overruled: the deck makes up the difference
    require_copies(play, cards)


def _require_payment(play: Galaxy, bill: Bill, sold: list[str]) -> None:
    dearer, shortfall, oversold = bill.dearer(sold), bill.shortfall(sold), bill.oversold(sold)
    play.require(not dearer, "robotized", dearer)
    play.require(not shortfall, "selling", shortfall)
    play.require(not oversold, "overselling", oversold)


def _pay_and_place(play: Galaxy, bill: Bill, built: Built, sold: list[str]) -> None:
    state, player, now = play.state, play.state.active, Resolution(play)
    if bill.discounts:
        now.tell(f"{bill.discounts[0]}: {player.name} reveals the hand, in which no card may cost over {bill.listed}$")
    hand = now.change_hand(player, -min(player.hand, 1 + len(sold)))
    player.tableau.append(built)
    state.discard += len(sold)
    sale = f", and sells {counted(sold)} for {bill.raised(sold)}$" if sold else ""
    now.tell(f"{player.name} builds {built.name} for {bill.cost.total}$, slipped (sideways){sale} {hand}")
    now.change_budget(bill.raised(sold) - bill.cost.total)
    now.announce()
    play.working += [*bill.need.terms, *(Term(f"{name} sold", -bill.fetches(name), "selling") for name in sold)]


def _name_a_card(play: Galaxy, built: Built) -> None:
    state, player = play.state, play.state.active

    def names() -> list[str]:
        """The opponents' cards first."""
        theirs = [name for other in state.others(player.name) for name in other.cards]
        return [*theirs, *state.box] if player.owns(built) and not built.named else []

    text = f"{built.name}. Name any card: an opponent who slips it loses 1 VP, and you draw."
    if named := play.ask(Choice(player.name, text, state.card(built).rule, CARD, names, form="CARD")):
        built.named = named
        play.say(f"{built.name} names {named}.")


@verbs.add("sell [CARDS]", "is refused by itself: a sale is part of `build`", cards=ListOf(CARD.offering(lambda _: ())))
def sell(play: Galaxy, cards: list[str] | None = None) -> None:
    line = f"build CARD sell {counted(cards or [], 'CARDS')}"
    raise Refused("selling", f"Cards are sold only to pay for a build: `{line}`.")
