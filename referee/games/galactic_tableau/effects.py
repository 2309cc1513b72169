"""The words in which the cards' functions are written, and what each of them does."""

from collections.abc import Callable

from msgspec import Struct

from referee.english import plural
from referee.games.galactic_tableau.piles import Resolution
from referee.games.galactic_tableau.state import Player, Use

Action = Callable[[Resolution, Use, int], object]
Obstacle = Callable[[Use, int], str]


class Step(Struct, frozen=True):
    """`obstacle` says why it can't be paid, or would do nothing; it is empty if all is well."""

    words: str
    action: Action
    obstacle: Obstacle


STEPS: dict[str, Step] = {}


def step(word: str, words: str, obstacle: Obstacle = lambda use, amount: "") -> Callable[[Action], Action]:
    def declare(action: Action) -> Action:
        STEPS[word] = Step(words, action, obstacle)
        return action

    return declare


def _slipped(use: Use, _: int) -> str:
    return "it is slipped" if use.built.slipped else ""


def _empty_hand(use: Use, amount: int) -> str:
    if 0 < use.owner.hand < amount:
        return f"{use.owner.name} holds fewer than {amount} cards"
    return "" if use.owner.hand else f"{use.owner.name}'s hand is empty"


def _no_vp(use: Use, amount: int) -> str:
    return "" if use.owner.vp >= max(1, amount) else f"{use.owner.name} has no VP card to pay with"


# Costs.


@step("slip", "slip it", _slipped)
def _slip(now: Resolution, use: Use, _: int) -> None:
    now.slip(use.owner, use.built, "it")


@step("slip-target", "slip another of your cards")
def _slip_target(now: Resolution, use: Use, _: int) -> None:
    now.slip(use.owner, use.card, use.owner.label(use.card))


@step("return", "return it to your hand")
def _return(now: Resolution, use: Use, _: int) -> None:
    now.return_to_hand(use.owner, use.built, "this card")


@step("pay-vp", "pay {n} VP", _no_vp)
def _pay_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.owner, count, "pays")


@step("give-builder", "give the builder {cards}", _empty_hand)
@step("give", "give an opponent {cards}", _empty_hand)
def _give(now: Resolution, use: Use, count: int) -> None:
    now.give(use.owner, use.player, count)


@step("discard-hand", "discard your whole hand (at least 1 card)", _empty_hand)
def _discard_hand(now: Resolution, use: Use, _: int) -> None:
    use.number = now.discard(use.owner, use.owner.hand)


# Effects on the owner.


@step("draw", "draw {cards}")
def _draw(now: Resolution, use: Use, count: int) -> None:
    now.draw(use.owner, count)


@step("draw-as-many", "draw as many cards plus {n}")
def _draw_as_many(now: Resolution, use: Use, more: int) -> None:
    now.draw(use.owner, use.number + more)


@step("gain-vp", "gain {n} VP")
def _gain_vp(now: Resolution, use: Use, count: int) -> None:
    now.gain_vp(use.owner, count)


@step("bonus-vp", "gain {n} VP more")
def _bonus_vp(now: Resolution, use: Use, count: int) -> None:
    now.gain_vp(use.owner, count, triggers=False)


@step("vp-as-many", "gain 1 VP for each of those cards")
def _vp_as_many(now: Resolution, use: Use, _: int) -> None:
    now.gain_vp(use.owner, use.number)


@step("lose-vp", "lose {n} VP")
def _lose_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.owner, count)


@step("budget", "add {n}$ to your budget")
def _budget(now: Resolution, use: Use, amount: int) -> None:
    now.change_budget(amount)


@step("reveal", "reveal {cards} of the deck, keep 1 and discard the others")
def _reveal(now: Resolution, use: Use, count: int) -> None:
    now.reveal(use.owner, count, keep=1)


@step("reveal-for-target", "reveal {cards} of the deck, keep 1 Religion card among them and discard the others")
def _reveal_for_target(now: Resolution, use: Use, count: int) -> None:
    now.reveal(use.owner, count, keep=1 if use.taken else 0, kept_as=use.taken)


@step("return-target", "return any card of your tableau to your hand")
def _return_target(now: Resolution, use: Use, _: int) -> None:
    now.return_to_hand(use.owner, use.card, use.owner.label(use.card))


@step("unslip-target", "unslip one of your cards", lambda use, _: "" if use.owner.slipped else "nothing is slipped")
def _unslip(now: Resolution, use: Use, _: int) -> None:
    use.card.slipped = False
    now.tell(f"Unslip {use.owner.label(use.card)}")


@step("extra-build", "you may build {n} more time this turn")
def _extra_build(now: Resolution, use: Use, count: int) -> None:
    now.state.turn.extra_builds += count
    now.tell(f"{use.owner.name} may build {'once' if count == 1 else f'{count} times'} more")


@step(
    "stow",
    "put 1 or more cards of your hand face down on it, or take back all that lie on it",
    lambda use, _: "" if use.owner.hand or use.built.holds else "neither it nor the hand holds a card",
)
def _stow(now: Resolution, use: Use, _: int) -> None:
    """A negative number takes cards back."""
    use.built.holds += use.number
    cards, hand = plural(abs(use.number), "card"), now.change_hand(use.owner, -use.number)
    deed = f"puts {cards} on it, face down" if use.number > 0 else f"takes back its {cards}"
    now.tell(f"{use.owner.name} {deed} {hand}")


@step("vp-to-hand", "move 1 or more cards of your VP pile to your hand", _no_vp)
def _vp_to_hand(now: Resolution, use: Use, _: int) -> None:
    owner, count = use.owner, use.number
    paid = f"{plural(count, 'card')} off the VP pile{now.change_vp(owner, -count)}"
    now.tell(f"{owner.name} takes {paid} into the hand {now.change_hand(owner, count)}")


def _from_discard_pile(now: Resolution, player: Player, wanted: int, which: str) -> None:
    count = min(wanted, now.state.discard)
    now.state.discard -= count
    now.tell(f"{player.name} takes {which.format(plural(count, 'card'))} {now.change_hand(player, count)}")


@step(
    "take-research",
    "take those discards into your hand",
    lambda use, _: "" if use.state.turn.spoils and use.state.discard else "no research discards are left",
)
def _take_research(now: Resolution, use: Use, _: int) -> None:
    _from_discard_pile(now, use.owner, now.state.turn.spoils, "the {} that the research discarded")
    now.state.turn.spoils = 0


@step(
    "salvage",
    "take {cards} of your choice from the discard pile, and shuffle the rest of that pile into the deck",
    lambda use, _: "" if use.state.discard else "the discard pile is empty",
)
def _salvage(now: Resolution, use: Use, count: int) -> None:
    _from_discard_pile(now, use.owner, count, "any {} of the discard pile")
    if now.state.discard:
        now.tell(f"Shuffle the rest of it ({now.state.discard}) into the deck")
        now.state.discard = 0


# Effects on others, clockwise from the active player.


@step("they-lose-vp", "that opponent loses {n} VP")
def _they_lose_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.player, count)


@step("all-draw", "everyone, you too, draws {cards}")
def _all_draw(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.draw(player, count)


@step(
    "all-discard",
    "everyone, you too, discards {cards}",
    lambda use, _: "" if any(player.hand for player in use.state.players) else "every hand is empty",
)
def _all_discard(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.discard(player, count)


@step("all-lose-vp", "everyone, you too, loses {n} VP")
def _all_lose_vp(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.lose_vp(player, count)


@step("swap", "an opponent who holds the most cards gives you {cards}, then you give them {cards}")
def _swap(now: Resolution, use: Use, count: int) -> None:
    now.give(use.player, use.owner, count)
    now.give(use.owner, use.player, count)


@step("take-vp", "look through any player's VP pile, take {cards} of it into your hand and shuffle it")
def _take_vp(now: Resolution, use: Use, wanted: int) -> None:
    count = min(wanted, use.player.vp)
    taken = f"any {plural(count, 'card')} of {use.player.name}'s VP pile{now.change_vp(use.player, -count)}"
    now.tell(f"{use.owner.name} takes {taken} into the hand {now.change_hand(use.owner, count)}, and shuffles the pile")


def _holding(use: Use, least: int) -> list[Player]:
    return [player for player in use.state.clockwise if player.hand >= least]


def _givers(use: Use, least: int) -> list[Player]:
    return [player for player in _holding(use, least) if player is not use.owner]


def _short(use: Use, most: int) -> list[Player]:
    return [player for player in use.state.clockwise if player.hand <= most]


@step(
    "full-hands-give",
    "each opponent who holds {n} or more cards gives you 1",
    lambda use, n: "" if _givers(use, n) else f"no opponent holds {n} or more cards",
)
def _full_hands_give(now: Resolution, use: Use, least: int) -> None:
    for player in _givers(use, least):
        now.give(player, use.owner, 1)


@step(
    "full-hands-discard",
    "everyone who holds {n} or more cards discards 1",
    lambda use, n: "" if _holding(use, n) else f"nobody holds {n} or more cards",
)
def _full_hands_discard(now: Resolution, use: Use, least: int) -> None:
    for player in _holding(use, least):
        now.discard(player, 1)


@step(
    "short-hands-draw",
    "everyone who holds {n} or fewer draws 1",
    lambda use, n: "" if _short(use, n) else f"nobody holds {n} or fewer",
)
def _short_hands_draw(now: Resolution, use: Use, most: int) -> None:
    for player in _short(use, most):
        now.draw(player, 1)
