"""Prices, as the cards change them, and paying them."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from referee.engine.play import change
from referee.engine.remembering import only_reading
from referee.engine.sums import Sum
from referee.games.sternenkinder.bookkeeping.allowances import book, left
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, Amounts, spelt, worded
from referee.games.sternenkinder.effects.icons import GUESSED, doubt, guessed_rules, icon, own_up
from referee.games.sternenkinder.effects.standing import card_term, lines
from referee.games.sternenkinder.model.offers import At, up_to
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import AMOUNTS, RESOURCE
from referee.language.slots import Number, Offer, Slot
from referee.reply import Term


class Bill(dict[str, list[Term]]):
    """The lines of a price, by resource or capacity."""

    def add(self, resource: str, label: str, amount: int, rule: str) -> "Bill":
        if amount:
            self.setdefault(resource, []).append(Term(label, amount, rule))
        return self

    def guess(self, state: State, name: str, resource: str, amount: int, rule: str) -> "Bill":
        """A line in an icon that we guessed for the rule of that name."""
        return self.add(icon(state, name, resource), name + doubt(state, name, resource), amount, rule)

    def include(self, other: "Bill") -> None:
        for resource, terms in other.items():
            self.setdefault(resource, []).extend(terms)

    def due(self, resource: str) -> int:
        return max(0, Sum(self[resource]).total) if resource in self else 0

    @property
    def amounts(self) -> Amounts:
        """Without the capacity."""
        return {resource: due for resource in RESOURCES if (due := self.due(resource))}

    @property
    def lines(self) -> list[Term]:
        return [Term(f"{spelt(of)}: {it.label}", it.amount, it.rule) for of, terms in self.items() for it in terms]

    def replaced(self, instead: Amounts | None) -> "Bill":
        """After `for AMOUNTS`, which leaves the capacity as it is."""
        if instead is None:
            return self
        bill = Bill({pool: self[pool] for pool in CAPACITIES if pool in self})
        for resource, amount in instead.items():
            bill.add(resource, "the table's price", amount, "paying")
        return bill

    def adjusted(self, state: State, player: Player, things: Collection[str]) -> "Bill":
        """With the player's discounts, percentages and surcharges on any of those things, in that order."""
        things = {*things} if "institution" in things else {*things, "statecraft"}
        with only_reading():
            by_kind = {kind: list(lines(state, player, kind)) for kind in ("discount", "percent", "surcharge")}
        for kind, found in by_kind.items():
            for source, effect, amount in found:
                for resource in ([effect.of] if effect.of else RESOURCES) if effect.thing in things else ():
                    price = self.due(resource)
                    if kind == "discount":
                        by = -min(amount, max(0, price - effect.least))
                    elif kind == "percent":
                        by = -(-price * amount // 100)
                    else:
                        by = amount if price else 0
                    self.add(resource, card_term(source, effect, by).label, by, source.rule)
        return self


class Payment(Struct, frozen=True):
    """A bill that can be paid. Each of the `draws` is an owner's pool of capacity, what it has and what is taken."""

    payer: Player
    what: str
    bill: Bill
    draws: list[tuple[Player, str, int, int]]


def pay(play: Stern, player: Player, what: str, bill: Bill, rule: str, partners: Sequence[Player] = ()) -> Amounts:
    """Returns the resources paid."""
    return settle(play, afford(play, player, what, bill, rule, partners))


def afford(play: Stern, player: Player, what: str, bill: Bill, rule: str, partners: Sequence[Player] = ()) -> Payment:
    """The requirements of paying, which change nothing. The partners' capacity is spent after the player's own."""
    state, price = play.state, bill.amounts
    has = {resource: player.accounts[resource] for resource in price if player.accounts[resource] < price[resource]}
    needs = worded({resource: price[resource] for resource in has})
    held = ", ".join(f"{amount} {spelt(resource)}" if len(has) > 1 else str(amount) for resource, amount in has.items())
    if has and guessed_rules(bill.lines):
        needs += f" (by {GUESSED})"
    play.require_means(player.name, not has, rule, f"{what} needs {needs}, {player.name} has {held}.")
    draws = []
    for pool in CAPACITIES:
        needed = bill.due(pool)
        pools = [(it, left(state, it, pool).total) for it in (player, *partners)] if needed else []
        spare, shared = sum(amount for _, amount in pools), " with partners" if partners else ""
        text = f"{what} needs {needed} {pool} capacity, {player.name} has {spare}{shared}."
        play.require(needed <= spare, "capacity", text)
        for owner, amount in pools:
            if taken := min(needed, amount):
                draws.append((owner, pool, amount, taken))
                needed -= taken
    return Payment(player, what, bill, draws)


def settle(play: Stern, payment: Payment) -> Amounts:
    """Returns the resources paid."""
    player, price = payment.payer, payment.bill.amounts
    for resource, amount in price.items():
        credit(play, player, {resource: -at_hand(player, resource, amount)})
    for owner, pool, had, taken in payment.draws:
        book(play.state, owner, pool, -taken, payment.what.lower())
        play.report(owner.name, change(f"{pool} capacity", had, had - taken))
    play.working += payment.bill.lines
    if guess := guessed_rules(payment.bill.lines):
        own_up(play, "That price", guess)
    return price


def charge(
    play: Stern,
    player: Player,
    what: str,
    rule: str,
    price: Amounts | None = None,
    thing: str = "",
    instead: Amounts | None = None,
) -> Amounts:
    """Pays a plain printed price, as the cards change it for that `thing`, or what the table names `instead`."""
    bill = Bill()
    for resource, amount in (price or {}).items():
        bill.add(resource, what.lower(), amount, rule)
    return pay(play, player, what, bill.adjusted(play.state, player, [thing]).replaced(instead), rule)


def credit(play: Stern, player: Player, amounts: Amounts, why: str = "") -> None:
    for resource, amount in amounts.items():
        if amount:
            had = player.accounts[resource]
            player.accounts[resource] += amount
            play.report(f"{player.name} ({why})" if why else player.name, change(spelt(resource), had, had + amount))


def transfer(play: Stern, payer: Player, payee: Player, amounts: Amounts, why: str = "") -> None:
    """Whether or not the payer has it."""
    credit(play, payer, {resource: -amount for resource, amount in amounts.items()}, why)
    credit(play, payee, amounts, why)


def at_hand(player: Player, resource: str, wanted: int) -> int:
    """As much of that as the account holds."""
    return max(0, min(wanted, player.accounts[resource]))


def use_capacity(play: Stern, bills: Sequence[tuple[Bill, str]], extra: int) -> None:
    """`using N`: each extra point of a bill's capacity takes 1 off its price, bill by bill."""
    spare = extra
    for bill, pool in bills:
        for resource, price in bill.amounts.items():
            used = min(price, spare)
            bill.add(resource, "extra capacity", -used, "capacity").add(pool, "to lower the price", used, "capacity")
            spare -= used
    play.require(not spare, "capacity", f"The price is only {extra - spare}, so {extra} extra capacity is too much.")


def extra_capacity(state: State, payers: Sequence[Player], bills: Sequence[tuple[Bill, str]]) -> list[Offer]:
    """As options for `using N`: as far as the bills can be lowered, or the capacity lasts at another price."""
    spare = {pool: sum(left(state, it, pool).total for it in payers) for pool in {pool for _, pool in bills}}
    for bill, pool in bills:
        spare[pool] -= bill.due(pool)
    if any(amount < 0 for amount in spare.values()):
        return []
    most, useful = sum(spare.values()), 0
    for bill, pool in bills:
        price = sum(bill.amounts.values())
        useful += min(price, spare[pool])
        spare[pool] -= price
        if spare[pool] < 0:
            break
    return up_to(useful, most)


def read_out(play: Stern, key: str, given: Amounts | None) -> Amounts:
    """A price from the book that we lack. The first one given is kept for whoever pays it next."""
    prices = play.state.prices
    if given:
        prices.setdefault(key, given)
    elif given is None and key not in prices:
        prices[key] = ask_price(play, f"`{key}`")
    return prices[key] if given is None else given


class _Price(Slot[Amounts | int, State]):
    def read(self, text: str, state: State) -> Amounts | int:
        return Number().read(text, state) if text.isdecimal() else AMOUNTS.read(text, state)

    def options(self, at: At) -> Iterable[Offer]:
        return [Number(), AMOUNTS.listed()]


def ask_price(play: Stern, what: str) -> Amounts:
    """The line may have spent an action by now, so `no` takes all of it back."""
    text, form = f"What does {what} cost, as printed?", "Like `2`, or `2 awe, 1 food`"
    price = ask_field(play, text, _Price(), ["2 awe"], form, required=True)
    if not isinstance(price, int):
        return price
    return {ask_field(play, f"{price} of which resource?", RESOURCE, RESOURCES, required=True): price} if price else {}
