"""What a build costs, and which sales may pay for it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from referee.engine.sums import Sum
from referee.english import joined
from referee.games.galactic_tableau.cards import Box, Prices
from referee.reply import Term


class Bill(Struct, frozen=True):
    """One build. `listed` is the cost on the card, and `tableau` holds the builder's cards before this one."""

    what: str
    listed: int
    budget: int
    tableau: list[str]
    prices: Prices
    box: Box

    @property
    def discounts(self) -> list[str]:
        return [name for name in self.tableau if self.box[name].discount]

    @property
    def cost(self) -> Sum:
        terms = [Term(f"build cost of {self.what}", self.listed, "building")]
        for name in self.discounts:
            terms.append(Term(name, -min(self.box[name].discount, Sum(terms).total), self.box[name].rule))
        return Sum(terms)

    @property
    def need(self) -> Sum:
        """What a sale must raise."""
        cost = self.cost
        spent = min(self.budget, cost.total)
        return Sum([*cost.terms, *([Term("from the budget", -spent, "budget")] if spent else [])])

    def fetches(self, name: str) -> int:
        return self.box[name].sells_for(self.prices) + sum(self.box[it].premium for it in self.tableau)

    def raised(self, sold: list[str]) -> int:
        return sum(map(self.fetches, sold))

    def dearer(self, hand: list[str]) -> str:
        """A complaint, if the discount obliges the builder to build one of these cards instead."""
        dearest = max(hand, key=lambda name: self.box[name].builds_for(self.prices), default=None)
        if not self.discounts or dearest is None or (cost := self.box[dearest].builds_for(self.prices)) <= self.listed:
            return ""
        return (
            f"{self.discounts[0]} makes you build the dearest card of the hand: "
            f"{dearest} costs {cost}$, and {self.what} only {self.listed}$."
        )

    def shortfall(self, sold: list[str]) -> str:
        need, raised = self.need.total, self.raised(sold)
        if raised >= need:
            return ""
        sale = f"the sale fetches only {raised}$" if sold else "nothing is sold: add `sell CARD, ...`"
        return f"{self._situation}, so {need}$ is needed, but {sale}."

    def oversold(self, sold: list[str]) -> str:
        need = self.need.total
        if not sold:
            return ""
        if not need:
            return f"{self._situation}, so nothing may be sold."
        *rest, cheapest = sorted(sold, key=self.fetches, reverse=True)
        if self.raised(rest) < need:
            return ""
        return f"{cheapest} is spare: {need}$ is needed, and you get {self.raised(rest)}$ for {joined(rest)} alone."

    @property
    def _situation(self) -> str:
        return f"{self.what} costs {self.cost.total}$ and the budget is {self.budget}$"

    def sales(self, hand: list[str]) -> Iterator[list[str]]:
        """Every distinct legal sale, each in card-number order."""
        need = self.need.total
        kinds = sorted(Counter(hand).items(), key=lambda kind: -self.fetches(kind[0]))
        cards = [(name, self.fetches(name)) for name, count in kinds for _ in range(count)]
        left = [sum(price for _, price in cards[start:]) for start in range(len(cards))]

        def extend(sold: list[str], raised: int, start: int) -> Iterator[list[str]]:
            """Dearest first, so the card that reaches the need is the cheapest, and none is spare."""
            if raised >= need:
                yield sorted(sold, key=lambda name: self.box[name].number)
                return
            for index, (name, price) in enumerate(cards[start:], start):
                if raised + left[index] >= need and (index == start or name != cards[index - 1][0]):
                    yield from extend([*sold, name], raised + price, index + 1)

        return extend([], 0, 0) if need else iter(())

    def further(self, sold: Sequence[str], unsold: Sequence[str], most: int) -> list[str]:
        """The kinds of `unsold` card with which a sale of at most that many cards could go on, the dearest first."""
        fetched = {name: self.fetches(name) for name in dict.fromkeys([*sold, *unsold])}
        need, begun = self.need.total, [fetched[name] for name in sold]
        stock = Counter(fetched[name] for name in unsold)
        prices = {it for it in stock if _can_pay(need, [*begun, it], stock - Counter([it]), most)}
        return sorted((name for name in dict.fromkeys(unsold) if fetched[name] in prices), key=lambda it: -fetched[it])


def _can_pay(need: int, prices: list[int], stock: Counter[int], most: int) -> bool:
    """Whether prices from the stock can bring these up to the need, with none spare and `most` in all."""
    short, room = need - sum(prices), most - len(prices)
    if room < 0 or short <= 0:
        return room >= 0 and -short < min(prices)
    if sum(sorted(stock.elements(), reverse=True)[:room]) < short:
        return False
    dearest = max(stock)
    if _can_pay(need, [*prices, dearest], stock - Counter([dearest]), most):
        return True
    return _can_pay(need, prices, stock - Counter({dearest: stock[dearest]}), most)
