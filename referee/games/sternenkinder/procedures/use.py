"""One use of a card, and its rules: when, how often, on what needs and at what price."""

from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.counts import ALL_COUNTS
from referee.games.sternenkinder.bookkeeping.eyes import add_favor
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.data.tables import Amounts, abilities, abilities_of_kind, policies
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.sources import effects
from referee.games.sternenkinder.effects.standing import amount_of, applies, card_term
from referee.games.sternenkinder.effects.vocabulary import Effect
from referee.games.sternenkinder.galaxy.pieces import production_partners
from referee.games.sternenkinder.model.state import PHASES, Phase, Player, State, Stern
from referee.games.sternenkinder.model.turns import during, on_turn, require_in
from referee.games.sternenkinder.politics.governments import remind
from referee.language.slots import LARGEST_NUMBER

ANY_NUMBER = LARGEST_NUMBER


def rules_of_use(state: State, player: Player, source: Source, kind: str) -> list[tuple[Effect, int]]:
    found = [it for it in effects(state, source) if it.kind == kind]
    amounts = (
        (it, amount_of(state, player, source, it, ALL_COUNTS))
        for it in found
        if applies(state, player, source, it, ALL_COUNTS)
    )
    return [(it, max(it.least, amount if it.most is None else min(amount, it.most))) for it, amount in amounts]


def phases_of(state: State, player: Player, source: Source) -> tuple[Phase, ...]:
    """When the card can be used. One that has only a price or a triggered effect can be at any time."""
    named, own = {it.thing for it, _ in rules_of_use(state, player, source, "usable")}, effects(state, source)
    implied = all(it.kind != "usable" for it in own) and any(it.on == "use" or it.kind == "cost" for it in own)
    return tuple(phase for phase in PHASES if implied or {phase, "any"} & named)


def unmet(state: State, player: Player, source: Source) -> list[str]:
    """What the card needs, and the player lacks."""
    lacking = []
    for it, needed in rules_of_use(state, player, source, "needs"):
        has = int(ALL_COUNTS[it.thing](state, player, source))
        if has < needed == 1:
            lacking.append(f"{it.thing}, which {player.name} lacks")
        elif has < needed:
            doubt = f" ({GUESSED})" if it.guess else ""
            lacking.append(f"{needed} {_several(it.thing)}{doubt}, and {player.name} has {has}")
    return lacking


def paying_faction(player: Player, source: Source) -> str:
    """Whose favor a use costs: the card's own faction, or else the player's richest."""
    own = policies()[source.name].faction if source.kind == "policy" else source.name
    if own in abilities_of_kind("faction"):
        return own
    return max(factions(player), key=lambda name: player.favor.get(name, 0), default="any faction")


def _several(count: str) -> str:
    if count.endswith(("income", "capacity", "held", "received", "favor")):
        return count
    return count[:-1] + "ies" if count.endswith("y") else count + ("es" if count.endswith(("s", "ch")) else "s")


class Use:
    """One use of a card, by the rules in its data until a procedure changes them. `key` is what the `limit` counts."""

    def __init__(self, play: Stern, player: Player, source: Source, price: Amounts | None) -> None:
        state = play.state
        self.play, self.state, self.player, self.source, self.price = play, state, player, source, price
        self.name = self.key = source.name
        self.rule, self.title = source.rule, source.name.capitalize()
        self.phases = phases_of(state, player, source)
        self.bill, self.favor, self.faction = Bill(), 0, paying_faction(player, source)
        for it, amount in self._rules("cost"):
            if it.of == "favor":
                self.favor += amount
            else:
                self.bill.add(it.of, card_term(source, it, amount).label, amount, self.rule)
        self.spends = [it.of for it, _ in self._rules("spends")]
        freely = self.favor or self._rules("repeatable")
        self.limit = sum(amount for _, amount in self._rules("uses")) or (ANY_NUMBER if freely else 1)
        self.needs_turn = not (self.favor or self.phases == PHASES or self._rules("out-of-turn"))
        self.triggers_effects = self.checks_needs = True
        self.things = ["use"]

    def _rules(self, kind: str) -> list[tuple[Effect, int]]:
        return rules_of_use(self.state, self.player, self.source, kind)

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
        often = "once" if times == 1 else f"{times} times"
        self.expects(times < self.limit, f"{self.title} has been used {often} this round, which is all.")
        if self._rules("once"):
            self.expects(self.name not in player.once, f"{self.title} works only once in a game.")
        if self.checks_needs:
            for lack in unmet(self.state, player, self.source):
                self.expects(False, f"{self.title} needs {lack}.")

    def begin(self, text: str = "") -> Amounts:
        """Checks, pays, and triggers the card's effects. Returns the resources paid."""
        play, player = self.play, self.player
        self.check()
        adds = next((it for it in effects(self.state, self.source) if (it.kind, it.on) == ("eyes", "use")), None)
        if self.triggers_effects and adds and adds.most is not None:
            self.expects(self.source.eyes < adds.most, f"{self.title} has its {adds.most} eyes.")
        play.say(text or f"{player.name} uses {self.name}.")
        if self.limit < ANY_NUMBER:
            player.this_round.used.append(f"use {self.key}")
        if self._rules("once"):
            player.once.append(self.name)
        for kind in self.spends:
            spend_action(play, player, kind, self.name)
        if self.favor:
            self._spend_favor()
        bill = self.bill.adjusted(self.state, player, self.things).replaced(self.price)
        paid = pay(play, player, self.title, bill, self.rule, production_partners(self.state, player))
        if self.triggers_effects:
            consequences(play).carry_out(play, player, self.source, "use")
        return paid

    def check_favor(self) -> None:
        player, faction = self.player, self.faction
        has = player.favor.get(faction, 0)
        self.expects(faction in factions(player), f"That needs {faction} active.")
        self.expects(self.favor <= has, f"{self.title} needs {self.favor} {faction} favor, {player.name} has {has}.")

    def _spend_favor(self) -> None:
        self.check_favor()
        self.player.this_round.used.append(f"favor of {self.faction}")
        add_favor(self.play, self.player, self.faction, -self.favor)


def achieve(play: Stern, player: Player, name: str) -> None:
    play.instruct(f"{player.name} takes the objective card {name}. Every two are a point.")
    with scoring(play):
        player.achieved.append(name)
        player.goals += 1
    remind(play, abilities()[name].reminder)
