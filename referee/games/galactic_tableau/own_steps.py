"""The steps that are costs, and those that affect the card's owner."""

from referee.english import plural
from referee.games.galactic_tableau.piles import Resolution, doubt_discarded
from referee.games.galactic_tableau.state import Player, Use
from referee.games.galactic_tableau.steps import Steps

steps = Steps()


def _slipped(use: Use, _: int) -> str:
    return "it is slipped" if use.built.slipped else ""


def _empty_hand(use: Use, amount: int) -> str:
    if 0 < use.owner.hand < amount:
        return f"{use.owner.name} holds fewer than {amount} cards"
    return "" if use.owner.hand else f"{use.owner.name}'s hand is empty"


def _no_vp(use: Use, amount: int) -> str:
    return "" if use.owner.vp >= max(1, amount) else f"{use.owner.name} has no VP card to pay with"


# Costs.


@steps.add("slip", "slip it", _slipped, place="cost")
def _slip(now: Resolution, use: Use, _: int) -> None:
    now.slip(use.owner, use.built, "it")


@steps.add("slip-target", "slip another of your cards", place="cost", target="upright-card")
def _slip_target(now: Resolution, use: Use, _: int) -> None:
    now.slip(use.owner, use.card, use.owner.label(use.card))


@steps.add("return", "return it to your hand", place="either")
def _return(now: Resolution, use: Use, _: int) -> None:
    now.return_to_hand(use.owner, use.built, "this card")


@steps.add("pay-vp N", "pay {n} VP", _no_vp, place="cost")
def _pay_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.owner, count, "pays")


@steps.add("give-builder N", "give the builder {cards}", _empty_hand, place="cost", only_when=("opponent builds",))
@steps.add("give N", "give an opponent {cards}", _empty_hand, place="cost", target="opponent")
def _give(now: Resolution, use: Use, count: int) -> None:
    now.give(use.owner, use.player, count)


@steps.add("discard-hand", "discard your whole hand (at least 1 card)", _empty_hand, place="cost")
def _discard_hand(now: Resolution, use: Use, _: int) -> None:
    use.number = now.discard(use.owner, use.owner.hand)


# Effects on the owner.


@steps.add("draw N", "draw {cards}")
def _draw(now: Resolution, use: Use, count: int) -> None:
    now.draw(use.owner, count)


@steps.add("draw-as-many N", "draw as many cards plus {n}")
def _draw_as_many(now: Resolution, use: Use, more: int) -> None:
    now.draw(use.owner, use.number + more)


@steps.add("gain-vp N", "gain {n} VP", triggers=True)
def _gain_vp(now: Resolution, use: Use, count: int) -> None:
    now.gain_vp(use.owner, count)


@steps.add("bonus-vp N", "gain {n} VP more")
def _bonus_vp(now: Resolution, use: Use, count: int) -> None:
    now.gain_vp(use.owner, count, triggers=False)


@steps.add("vp-as-many", "gain 1 VP for each of those cards", triggers=True)
def _vp_as_many(now: Resolution, use: Use, _: int) -> None:
    now.gain_vp(use.owner, use.number)


@steps.add("lose-vp N", "lose {n} VP")
def _lose_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.owner, count)


@steps.add("budget N", "add {n}$ to your budget", only_when=("", "you build"))
def _budget(now: Resolution, use: Use, amount: int) -> None:
    now.change_budget(amount)


@steps.add("reveal N", "reveal {cards} of the deck, keep 1 and discard the others")
def _reveal(now: Resolution, use: Use, count: int) -> None:
    now.reveal(use.owner, count, keep=1)


@steps.add(
    "reveal-for-target N",
    "reveal {cards} of the deck, keep 1 Religion card among them and discard the others",
    target="religion-card",
)
def _reveal_for_target(now: Resolution, use: Use, count: int) -> None:
    now.reveal(use.owner, count, keep=1 if use.taken else 0, kept_as=use.taken)
    doubt_discarded(now.play, [use.taken] if use.taken else [], "the deck")


@steps.add("return-target", "return any card of your tableau to your hand", target="own-card")
def _return_target(now: Resolution, use: Use, _: int) -> None:
    now.return_to_hand(use.owner, use.card, use.owner.label(use.card))


@steps.add(
    "unslip-target",
    "unslip one of your cards",
    lambda use, _: "" if use.owner.slipped else "nothing is slipped",
    target="slipped-card",
)
def _unslip(now: Resolution, use: Use, _: int) -> None:
    use.card.slipped = False
    now.tell(f"Unslip {use.owner.label(use.card)}")


@steps.add("extra-build N", "you may build {n} more time this turn", only_when=("", "you build"))
def _extra_build(now: Resolution, use: Use, count: int) -> None:
    now.state.turn.extra_builds += count
    now.tell(f"{use.owner.name} may build {'once' if count == 1 else f'{count} times'} more")


@steps.add(
    "stow",
    "put 1 or more cards of your hand face down on it, or take back all that lie on it",
    lambda use, _: "" if use.owner.hand or use.built.holds else "neither it nor the hand holds a card",
    target="cargo",
    triggers=True,
)
def _stow(now: Resolution, use: Use, _: int) -> None:
    """A negative number takes cards back."""
    use.built.holds += use.number
    cards, hand = plural(abs(use.number), "card"), now.change_hand(use.owner, -use.number)
    deed = f"puts {cards} on it, face down" if use.number > 0 else f"takes back its {cards}"
    now.tell(f"{use.owner.name} {deed} {hand}")


@steps.add("vp-to-hand", "move 1 or more cards of your VP pile to your hand", _no_vp, target="vp-count")
def _vp_to_hand(now: Resolution, use: Use, _: int) -> None:
    owner, count = use.owner, use.number
    paid = f"{plural(count, 'card')} off the VP pile{now.change_vp(owner, -count)}"
    now.tell(f"{owner.name} takes {paid} into the hand {now.change_hand(owner, count)}")


def _from_discard_pile(now: Resolution, player: Player, wanted: int, which: str) -> None:
    count = min(wanted, now.state.discard)
    now.state.discard -= count
    now.tell(f"{player.name} takes {which.format(plural(count, 'card'))} {now.change_hand(player, count)}")


@steps.add(
    "take-research",
    "take those discards into your hand",
    lambda use, _: "" if use.state.turn.spoils and use.state.discard else "no research discards are left",
    only_when=("opponent researches",),
)
def _take_research(now: Resolution, use: Use, _: int) -> None:
    _from_discard_pile(now, use.owner, now.state.turn.spoils, "the {} that the research discarded")
    now.state.turn.spoils = 0


@steps.add(
    "salvage N",
    "take {cards} of your choice from the discard pile, and shuffle the rest of that pile into the deck",
    lambda use, _: "" if use.state.discard else "the discard pile is empty",
)
def _salvage(now: Resolution, use: Use, count: int) -> None:
    _from_discard_pile(now, use.owner, count, "any {} of the discard pile")
    now.state.face_up = []
    if now.state.discard:
        now.tell(f"Shuffle the rest of it ({now.state.discard}) into the deck")
        now.state.discard = 0
