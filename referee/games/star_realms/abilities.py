"""Carrying out an ability: its steps in order, or the side that its player chooses."""

from collections.abc import Sequence

from msgspec import Struct

from referee.engine.state import clone
from referee.english import counted, joined
from referee.games.star_realms.choices import Pick, cards_from_hand, choose, names_of
from referee.games.star_realms.grammar import Ability, Clause, Step
from referee.games.star_realms.hand import discard_from_hand, draw_cards, likely_first, still_in_hand
from referee.games.star_realms.state import InPlay, Player, Realms, State

ORDINALS = ("first", "second", "third", "fourth")
MOST_SIDES = len(ORDINALS)


class Source(Struct):
    """The card whose ability is resolving for `player`, with the label and the rule for its gains.

    `those` are the cards that its last such effect scrapped or discarded, and `short` how many more that allowed.
    """

    card: InPlay
    player: Player
    label: str
    rule: str
    those: Sequence[str] = ()
    short: int = 0

    def took(self, cards: Sequence[str], most: int) -> None:
        self.those, self.short = cards, max(0, most - len(cards))


def asks(state: State, ability: Ability) -> bool:
    """Whether its player has something to decide, if only when it happens."""
    if ability.has_choice:
        return True
    deeds = [word.does for word in ability.words()]
    has_aim = any(it.aims for it in deeds) and len(state.players) > 2 and len(state.foes(state.active)) > 1
    return has_aim or any(it.asks or it.timed for it in deeds)


def resolve(play: Realms, source: Source, ability: Ability, *, optional: bool = False) -> None:
    if ability.either:
        _choose_a_side(play, source, ability, optional)
    else:
        _take_steps(play, source, ability.sides[0])


def _take_steps(play: Realms, source: Source, steps: Sequence[Step]) -> None:
    for step in steps:
        if not isinstance(step, Clause):
            if step.does.action:
                step.does.action(play, source, **step.arguments)
        elif step.head and step.head.does.action:
            step.head.does.action(play, source, step.body, **step.head.arguments)
        else:
            resolve(play, source, step.body)


def side_names(ability: Ability) -> list[str]:
    """What each side is chosen by: how it starts, failing that a word of its own, failing that its place."""
    words = [[word.name for word in Ability((side,)).words()] for side in ability.sides]
    starts = [names[0].split("-")[0] for names in words]
    if len(set(starts)) == len(starts):
        return starts
    own = [next((it for it in names if sum(it in other for other in words) == 1), "") for names in words]
    return own if all(own) else list(ORDINALS[: len(words)])


def _choose_a_side(play: Realms, source: Source, ability: Ability, optional: bool) -> None:
    """A side that only recycles is chosen by naming its cards."""
    player, most_recycled = source.player, 0
    sides = dict(zip(side_names(ability), ability.sides, strict=True))
    if len(sides.get("recycle", ())) == 1:
        most_recycled = Ability((sides.pop("recycle"),)).amount("recycle")

    def check(picks: list[Pick]) -> None:
        if len(picks) == 1 and picks[0].name in sides:
            return
        offered = joined([*sides, *(["the cards to discard"] if most_recycled else [])], "or")
        recycles = most_recycled and all(pick.name in play.state.box for pick in picks)
        play.insist(recycles, "or-abilities", f"{source.label} gives one of these: {offered}.")
        play.require(len(picks) <= most_recycled, "or-abilities", f"{source.label} discards at most {most_recycled}.")
        discard_from_hand(play, clone(player), cards_from_hand(play, picks, "or-abilities"))

    def options() -> list[str]:
        return [*sides, *(likely_first(player) if most_recycled else [])]

    def following(picks: Sequence[Pick]) -> list[str]:
        if not picks:
            return options()
        return [] if picks[0].name in sides else still_in_hand(player, names_of(picks))

    picks = choose(
        play,
        player,
        f"{source.label}: {ability.english}?",
        "or-abilities",
        options,
        check,
        likely=options,
        following=following,
        words=list(sides),
        most=most_recycled or 1,
        form=" | ".join([*sides, "CARD, ..."]) if most_recycled else "",
        optional=optional,
        topic="side",
    )
    if picks and picks[0].name in sides:
        _take_steps(play, source, sides[picks[0].name])
    elif picks:
        discard_named(play, player, names_of(picks))
        draw_cards(play, player, len(picks))


def discard_named(play: Realms, player: Player, cards: list[str]) -> None:
    if cards:
        discard_from_hand(play, player, cards, noted=True)
        play.instruct(f"{player.name}: discard {counted(cards)}.")
