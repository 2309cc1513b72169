"""The terms on which a card is used: when, how often, on what needs and at what price."""

from referee.games.sternenkinder.economy.allowances import spend_action
from referee.games.sternenkinder.economy.prices import Bill, pay
from referee.games.sternenkinder.effects.counts import COUNTS, Source
from referee.games.sternenkinder.effects.deeds import add_favor, carry_out
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.standing import amount_of, applies, effects, term
from referee.games.sternenkinder.effects.vocabulary import Effect
from referee.games.sternenkinder.galaxy.pieces import production_partners
from referee.games.sternenkinder.rounds.turns import during, on_turn, require_in
from referee.games.sternenkinder.state import PHASES, Phase, Player, State, Stern
from referee.games.sternenkinder.tables import Amounts, abilities_of_kind, policies
from referee.language.slots import LARGEST_NUMBER
from referee.views import plural

ANY_NUMBER = LARGEST_NUMBER


def terms_of(state: State, player: Player, source: Source, kind: str) -> list[tuple[Effect, int]]:
    found = [it for it in effects(state, source) if it.kind == kind]
    amounts = ((it, amount_of(state, player, source, it)) for it in found if applies(state, player, source, it))
    return [(it, max(it.least, amount if it.most is None else min(amount, it.most))) for it, amount in amounts]


def phases_of(state: State, player: Player, source: Source) -> tuple[Phase, ...]:
    """When the card can be used. One that has only a price or a deed can be at any time."""
    named, own = {it.thing for it, _ in terms_of(state, player, source, "usable")}, effects(state, source)
    implied = all(it.kind != "usable" for it in own) and any(it.on == "use" or it.kind == "cost" for it in own)
    return tuple(phase for phase in PHASES if implied or {phase, "any"} & named)


def unmet(state: State, player: Player, source: Source) -> list[str]:
    """What the card needs, and the player lacks."""
    found = (
        (it, n, int(COUNTS[it.thing](state, player, source))) for it, n in terms_of(state, player, source, "needs")
    )
    return [
        f"{it.thing}, which {player.name} lacks"
        if n == 1
        else f"{n} {_several(it.thing)}{f' ({GUESSED})' * it.guess}, and {player.name} has {has}"
        for it, n, has in found
        if has < n
    ]


def _several(count: str) -> str:
    if count.endswith(("income", "capacity", "held", "received", "favor")):
        return count
    return count[:-1] + "ies" if count.endswith("y") else count + ("es" if count.endswith(("s", "ch")) else "s")


class Use:
    """One use of a card, on the terms of its data until a procedure changes them. `key` is what the `limit` counts."""

    def __init__(self, play: Stern, player: Player, source: Source, price: Amounts | None) -> None:
        state = play.state
        self.play, self.state, self.player, self.source, self.price = play, state, player, source, price
        self.name, self.rule, self.title, self.key = source.name, source.rule, source.name.capitalize(), source.name
        self.phases, self.bill, self.favor = phases_of(state, player, source), Bill(), 0
        self.faction = policies()[self.name].faction if source.kind == "policy" else self.name
        for it, amount in self._terms("cost"):
            if it.of == "favor":
                self.favor += amount
            else:
                self.bill.add(it.of, term(source, it, amount).label, amount, self.rule)
        self.spends = [it.of for it, _ in self._terms("spends")]
        freely = self.favor or self._terms("repeatable")
        self.limit = sum(amount for _, amount in self._terms("uses")) or (ANY_NUMBER if freely else 1)
        self.needs_turn = not (self.favor or self.phases == PHASES or self._terms("out-of-turn"))
        self.has_deeds = self.checks_needs = True
        self.things = ["use"]

    def _terms(self, kind: str) -> list[tuple[Effect, int]]:
        return terms_of(self.state, self.player, self.source, kind)

    def expects(self, holds: object, otherwise: str) -> None:
        """As `play.require`, by this card's rule."""
        self.play.require(holds, self.rule, otherwise)

    def needs(self, holds: object, otherwise: str) -> None:
        """As `play.insist`."""
        self.play.insist(holds, self.rule, otherwise)

    def another(self, other: Player) -> None:
        self.needs(other is not self.player, "That takes another player.")
        require_in(self.play, other)

    def check(self) -> None:
        """The time, the limit and the needs."""
        play, player = self.play, self.player
        self.needs(self.phases, f"{self.title} can't be used as things stand.")
        (on_turn if self.needs_turn else during)(play, *self.phases)
        times = player.this_round.used.count(f"use {self.key}")
        self.expects(
            times < self.limit, f"{self.title} has been used {plural(times, 'time')} this round, which is all."
        )
        self.expects(
            self.name not in player.once or not self._terms("once"), f"{self.title} works only once in a game."
        )
        for lack in unmet(self.state, player, self.source) if self.checks_needs else ():
            self.expects(False, f"{self.title} needs {lack}.")

    def begin(self, text: str = "") -> Amounts:
        """Checks, pays, and does the card's deeds. Returns the resources paid."""
        play, player = self.play, self.player
        self.check()
        adds = next((it for it in effects(self.state, self.source) if (it.kind, it.on) == ("eyes", "use")), None)
        if self.has_deeds and adds and adds.most is not None:
            self.expects(self.source.eyes < adds.most, f"{self.title} has its {adds.most} eyes.")
        play.say(text or f"{player.name} uses {self.name}.")
        player.this_round.used += [f"use {self.key}"] * (self.limit < ANY_NUMBER)
        player.once += [self.name] * bool(self._terms("once"))
        for kind in self.spends:
            spend_action(play, player, kind, self.name)
        self._spend_favor()
        bill = self.bill.adjusted(self.state, player, self.things).replaced(self.price)
        paid = pay(play, player, self.title, bill, self.rule, production_partners(self.state, player))
        if self.has_deeds:
            carry_out(play, player, self.source, "use")
        return paid

    def _spend_favor(self) -> None:
        if self.favor:
            player, own = self.player, factions(self.player)
            if self.faction not in abilities_of_kind("faction"):
                self.faction = max(own, key=lambda name: player.favor.get(name, 0), default="any faction")
            has = player.favor.get(self.faction, 0)
            self.expects(self.faction in own, f"That needs {self.faction} active.")
            self.expects(
                self.favor <= has, f"{self.title} needs {self.favor} {self.faction} favor, {player.name} has {has}."
            )
            player.this_round.used.append(f"favor of {self.faction}")
            add_favor(self.play, player, self.faction, -self.favor)
