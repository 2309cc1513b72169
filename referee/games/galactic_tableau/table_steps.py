"""The steps that reach other players, clockwise from the active one."""

from referee.english import plural
from referee.games.galactic_tableau.piles import Resolution
from referee.games.galactic_tableau.state import Player, Use
from referee.games.galactic_tableau.steps import Steps

steps = Steps()


@steps.add("they-lose-vp N", "that opponent loses {n} VP", target="opponent")
def _they_lose_vp(now: Resolution, use: Use, count: int) -> None:
    now.lose_vp(use.player, count)


@steps.add("all-draw N", "everyone, you too, draws {cards}")
def _all_draw(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.draw(player, count)


@steps.add(
    "all-discard N",
    "everyone, you too, discards {cards}",
    lambda use, _: "" if any(player.hand for player in use.state.players) else "every hand is empty",
    triggers=True,
)
def _all_discard(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.discard(player, count)


@steps.add("all-lose-vp N", "everyone, you too, loses {n} VP")
def _all_lose_vp(now: Resolution, use: Use, count: int) -> None:
    for player in now.state.clockwise:
        now.lose_vp(player, count)


@steps.add(
    "swap N",
    "an opponent who holds the most cards gives you {cards}, then you give them {cards}",
    target="fullest-hand",
    triggers=True,
)
def _swap(now: Resolution, use: Use, count: int) -> None:
    now.give(use.player, use.owner, count)
    now.give(use.owner, use.player, count)


@steps.add(
    "take-vp N", "look through any player's VP pile, take {cards} of it into your hand and shuffle it", target="vp-pile"
)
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


@steps.add(
    "full-hands-give N",
    "each opponent who holds {n} or more cards gives you 1",
    lambda use, n: "" if _givers(use, n) else f"no opponent holds {n} or more cards",
    triggers=True,
)
def _full_hands_give(now: Resolution, use: Use, least: int) -> None:
    for player in _givers(use, least):
        now.give(player, use.owner, 1)


@steps.add(
    "full-hands-discard N",
    "everyone who holds {n} or more cards discards 1",
    lambda use, n: "" if _holding(use, n) else f"nobody holds {n} or more cards",
    triggers=True,
)
def _full_hands_discard(now: Resolution, use: Use, least: int) -> None:
    for player in _holding(use, least):
        now.discard(player, 1)


@steps.add(
    "short-hands-draw N",
    "everyone who holds {n} or fewer draws 1",
    lambda use, n: "" if _short(use, n) else f"nobody holds {n} or fewer",
)
def _short_hands_draw(now: Resolution, use: Use, most: int) -> None:
    for player in _short(use, most):
        now.draw(player, 1)
