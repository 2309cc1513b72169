"""An ability: effects in order, or a choice between them. `effects.py` has their words."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from referee.engine.state import clone
from referee.english import counted, joined
from referee.games.star_realms.choices import SIDES, Pick, cards_from_hand, choose, names_of
from referee.games.star_realms.hand import discard_from_hand, draw_cards, likely_first, still_in_hand
from referee.games.star_realms.state import InPlay, Realms
from referee.language.effects import Effect


class Source(Struct, frozen=True):
    """The card whose ability is resolving, with the label and the rule for its gains."""

    card: InPlay
    label: str
    rule: str


Action = Callable[[Realms, Source, int], None]


class Deed(Struct, frozen=True):
    """What a word does with its amount, and whether it `asks` a question."""

    action: Action
    asks: bool


class Ability(Struct, frozen=True):
    """Effects in order, or with `either`, one of them."""

    effects: tuple[Effect[Deed], ...] = ()
    either: bool = False

    def amount(self, word: str) -> int:
        return sum(effect.amount for effect in self.effects if effect.name == word)

    def has(self, word: str) -> bool:
        return any(effect.name == word for effect in self.effects)

    @property
    def asks(self) -> bool:
        return self.either or any(effect.does.asks for effect in self.effects)

    @property
    def english(self) -> str:
        return (" or " if self.either else ", ").join(effect.english() for effect in self.effects)

    def resolve(self, play: Realms, source: Source) -> None:
        if self.either:
            _choose_a_side(play, source, self)
            return
        for effect in self.effects:
            effect.does.action(play, source, effect.amount)


def _choose_a_side(play: Realms, source: Source, ability: Ability) -> None:
    """Recycling is chosen by naming its cards, and any other side by its first word."""
    player, most_recycled = play.state.active, ability.amount("recycle")
    sides = {effect.name.split("-")[0]: effect for effect in ability.effects if effect.name != "recycle"}

    def check(picks: list[Pick]) -> None:
        if len(picks) == 1 and picks[0].name in sides:
            return
        offered = joined([*sides, *(["the cards to discard"] if most_recycled else [])], "or")
        recycles = most_recycled and not any(pick.name in SIDES for pick in picks)
        play.insist(recycles, "or-abilities", f"{source.label} gives one of these: {offered}.")
        play.require(len(picks) <= most_recycled, "or-abilities", f"{source.label} discards at most {most_recycled}.")
        discard_from_hand(play, clone(player), cards_from_hand(play, picks, "or-abilities"))

    def options() -> list[str]:
        return [*sides, *(likely_first(player) if most_recycled else [])]

    def following(picks: Sequence[Pick]) -> list[str]:
        if not picks:
            return options()
        return [] if picks[0].name in sides else still_in_hand(player, names_of(picks))

    text = f"{source.label}: {ability.english}?"
    form = " | ".join([*sides, "CARD, ..."]) if most_recycled else ""
    picks = choose(
        play,
        text,
        "or-abilities",
        options,
        check,
        likely=options,
        following=following,
        most=most_recycled or 1,
        form=form,
    )
    if picks and picks[0].name in sides:
        Ability((sides[picks[0].name],)).resolve(play, source)
    elif picks:
        cards = names_of(picks)
        discard_from_hand(play, player, cards)
        play.instruct(f"{player.name}: discard {counted(cards)}.")
        draw_cards(play, len(cards))
