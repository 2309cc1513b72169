"""`use` and `goal`. A card's terms and deeds are data. One that takes a detail, or is an exception, has a procedure."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any, TypeVar

from msgspec import Struct

from referee.engine.state import PLAYER
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.economy.allowances import spend_action
from referee.games.sternenkinder.economy.prices import Bill, pay
from referee.games.sternenkinder.effects.counts import COUNTS, Occasion, Source, awake, factions
from referee.games.sternenkinder.effects.deeds import add_favor, carry_out
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.standing import (
    ability,
    amount_of,
    applies,
    effects,
    open_objectives,
    rule_of,
    sources,
    term,
)
from referee.games.sternenkinder.effects.vocabulary import Effect
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.galaxy.pieces import production_partners
from referee.games.sternenkinder.politics.governments import remind
from referee.games.sternenkinder.rounds.points import scoring
from referee.games.sternenkinder.rounds.turns import count_action, during, on_turn, outside_battle, require_in
from referee.games.sternenkinder.state import PHASES, Phase, Player, State, Stern
from referee.games.sternenkinder.tables import Amounts, abilities, abilities_of_kind, policies
from referee.games.sternenkinder.words import AMOUNTS, PIECE, UNIT
from referee.language.signature import Signature
from referee.language.slots import LARGEST_NUMBER, Misfit, Number, Slot
from referee.views import joined, plural

F = TypeVar("F", bound=Callable[..., None])
Samples = Callable[[State, Player], Iterable[str]]
Special = Callable[[Stern, Player, Occasion], None]
ANY_NUMBER = LARGEST_NUMBER
SECTIONS = (
    *("powers.autocracy", "powers.democracy", "powers.plutocracy", "powers.sociocracy", "powers.technocracy"),
    *("powers.wonders", "powers.anomalies", "powers.enterprises", "powers.clans"),
    *("crises.argean", "crises.competitive_war", "crises.tor_conspiracy", "crises.kraken"),
)
SLOTS: dict[str, Slot[Any]] = {
    "other": PLAYER,
    "hex": HEX,
    "piece": PIECE,
    "n": Number(),
    "unit": UNIT,
    "amounts": AMOUNTS,
}
SAMPLES: dict[str, Samples] = {
    "OTHER": lambda state, player: [it.name for it in state.others(player.name)],
    "HEX": lambda state, player: [label for label, _ in state.charted()],
    "PIECE": lambda state, player: player.named(),
    "N": lambda state, player: ["1"],
    "UNIT": lambda state, player: dict.fromkeys(player.units),
    "AMOUNTS": lambda state, player: ["1 awe"],
}


class Form(Struct, frozen=True):
    """One way to type a card's detail. `run` gets the Use, and then the arguments by name."""

    signature: Signature
    run: Callable[..., None]
    samples: Samples | None = None

    def usage(self, start: str) -> str:
        return f"{start} {self.signature.text}".strip().replace("OTHER", "PLAYER").replace("SIDE", "PLAYER")

    def details(self, state: State, player: Player) -> Iterable[str]:
        """For `moves`."""
        if self.samples:
            return self.samples(state, player)
        words = self.signature.text.partition("[")[0].split()
        choices = ([word] if word.islower() else SAMPLES.get(word, lambda *_: ())(state, player) for word in words)
        return map(" ".join, product(*choices))


class Procedures(Struct):
    uses: dict[str, list[Form]] = {}
    goals: dict[str, list[Form]] = {}
    specials: dict[tuple[str, str], Special] = {}


_DECLARED = Procedures()


@cache
def procedures() -> Procedures:
    for section in SECTIONS:
        import_module(f"referee.games.sternenkinder.{section}")
    return _DECLARED


def used(name: str, signature: str = "", samples: Samples | None = None, /, **slots: Slot[Any]) -> Callable[[F], F]:
    """Declares a form of `use NAME`. It calls `begin` once it has set its own terms."""
    return lambda run: _declare(_DECLARED.uses, name, Form(Signature(signature, SLOTS | slots), run, samples), run)


def claimed(name: str, signature: str, samples: Samples | None = None, **slots: Slot[Any]) -> Callable[[F], F]:
    """Likewise, of `goal NAME`."""
    return lambda run: _declare(_DECLARED.goals, name, Form(Signature(signature, SLOTS | slots), run, samples), run)


def _declare(table: dict[str, list[Form]], name: str, form: Form, run: F) -> F:
    table.setdefault(name, []).append(form)
    return run


def special(name: str, *events: str) -> Callable[[Special], Special]:
    """Declares the card's deed `special`, for those events or else for its use."""

    def declare(run: Special) -> Special:
        _DECLARED.specials |= {(name, event): run for event in events or ("use",)}
        return run

    return declare


def terms_of(state: State, player: Player, source: Source, kind: str) -> list[tuple[Effect, int]]:
    found = [it for it in effects(state, source) if it.kind == kind]
    held = sources(state, player) if any(it.conditions for it in found) else []
    amounts = ((it, amount_of(state, player, source, it)) for it in found if applies(state, player, source, held, it))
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


def _plain(use: Use) -> None:
    use.begin()


def _read(state: State, verb: str, name: str, forms: list[Form], detail: str) -> tuple[Form, dict[str, Any]]:
    complaints = []
    for form in forms:
        try:
            return form, form.signature.read(detail, state)
        except Invalid as error:
            complaints.append(error)
    usage = joined((f"`{form.usage(f'{verb} {name}')}`" for form in forms), "or")
    raise next(
        (it for it in complaints if not isinstance(it, Misfit)), Invalid(f"{complaints[0]} Type {usage}.".strip())
    )


def forms_of(table: dict[str, list[Form]], name: str) -> list[Form]:
    return table.get(name) or [Form(Signature("", {}), _plain)]


def at_hand(state: State, player: Player) -> dict[str, Source]:
    """The cards and moves that the player could use, at some time. A procedure may still turn them down."""
    cards = (
        it
        for it in sources(state, player)
        if not it.shared and (it.kind not in ("card", "law") or it.name not in abilities())
    )
    held = {it.name: it for it in cards if it.kind not in ("wonder", "move")}
    held = {name: it for name, it in held.items() if it.kind != "policy" or name in player.policies}
    opened = [name for name, it in abilities().items() if it.kind == "move" and it.crisis in ("", *state.crisis)]
    opened += abilities_of_kind("wonder") * ("space wonders" in held) + abilities_of_kind("faction")
    held |= {name: ability(name, player.eyes.get(name, 0)) for name in opened}
    return {name: it for name, it in held.items() if it.kind != "objective" or name in procedures().uses}


def use_card(play: Stern, name: str, detail: str, price: Amounts | None) -> None:
    state, player = play.state, outside_battle(play)
    require_in(play, player)
    source = at_hand(state, player).get(name) or _forced(play, player, name)
    use = Use(play, player, source, price)
    if not use.phases and name not in procedures().uses and all(it.kind != "usable" for it in effects(state, source)):
        raise Refused(source.rule, f"{use.title} has nothing to use: it works by itself.")
    form, arguments = _read(state, "use", name, forms_of(procedures().uses, name), detail)
    form.run(use, **arguments)
    if use.needs_turn:
        count_action(play, player)


def _forced(play: Stern, player: Player, name: str) -> Source:
    """A card that the player can't use is refused, unless the table overrules that."""
    card, policy = abilities().get(name), policies().get(name)
    play.insist(
        not card or card.kind != "objective", "government-objectives", f"An objective is claimed: `goal {name}`."
    )
    text = f"{player.name} doesn't have {name}."
    if name in player.policies and name not in awake(play.state, player):
        need = "a federation" if policies()[name].federal else "its government"
        text = f"{name.capitalize()} is asleep: it needs {need}."
    elif card and card.crisis:
        text = f"That belongs to the crisis {card.crisis}, which isn't running."
    play.insist(card or policy, "defining", text)
    play.require(False, rule_of(name), text)
    eyes = player.eyes.get(name, 0)
    return Source(name, rule_of(name), eyes, policy.effects, "policy") if policy else ability(name, eyes)


def claim_goal(play: Stern, name: str, detail: str, price: Amounts | None) -> None:
    state, player, rule = play.state, outside_battle(play), "government-objectives"
    play.insist(name in abilities_of_kind("objective"), rule, f"{name.capitalize()} is no objective that is claimed.")
    play.insist(not state.taker(name), rule, f"{state.taker(name)} has taken that card.")
    text = f"That is no objective of the {player.government}, nor of a predecessor."
    play.require(name in open_objectives(state, player), rule, text)
    use = Use(play, player, ability(name, player.eyes.get(name, 0)), price)
    use.limit = ANY_NUMBER
    form, arguments = _read(state, "goal", name, forms_of(procedures().goals, name), detail)
    if form.run is _plain:
        use.begin(f"{player.name} claims {name}.")
    else:
        form.run(use, **arguments)
    if use.has_deeds:
        achieve(play, player, name)


def achieve(play: Stern, player: Player, name: str) -> None:
    play.instruct(f"{player.name} takes the objective card {name}. Every two are a point.")
    with scoring(play):
        player.achieved.append(name)
        player.goals += 1
    remind(play, abilities()[name].reminder)
