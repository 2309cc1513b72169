"""What each word of an ability does. `wording.py` says the same words in English."""

from collections.abc import Callable

from msgspec import Struct

from referee.engine.play import change
from referee.engine.state import clone
from referee.english import counted, joined, plural
from referee.games.star_realms import market, pools, scrapping
from referee.games.star_realms.cards import EXPLORER, Ability
from referee.games.star_realms.choices import SIDES, Pick, cards_from_hand, choose, choose_one, require_card
from referee.games.star_realms.combat import destroy, require_target
from referee.games.star_realms.hand import discard_from_hand, draw_cards, likely_first
from referee.games.star_realms.state import InPlay, Realms
from referee.games.star_realms.wording import ability_text
from referee.reply import Term


class Source(Struct, frozen=True):
    """The card whose ability is resolving, with the label and the rule for its gains."""

    card: InPlay
    label: str
    rule: str


def resolve(play: Realms, source: Source, ability: Ability) -> None:
    if ability.either:
        _choose_a_side(play, source, ability)
        return
    for effect in ability.effects:
        EFFECTS[effect.kind](play, source, effect.amount)


def asks(ability: Ability) -> bool:
    return ability.either or any(effect.kind in WITH_A_QUESTION for effect in ability.effects)


def _choose_a_side(play: Realms, source: Source, ability: Ability) -> None:
    """Recycling is chosen by naming its cards, and any other side by its first word."""
    player, most_recycled = play.state.active, ability.amount("recycle")
    sides = {effect.kind.split("-")[0]: effect for effect in ability.effects if effect.kind != "recycle"}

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

    text = f"{source.label}: {ability_text(ability)}?"
    form = " | ".join([*sides, "CARD, ..."]) if most_recycled else ""
    picks = choose(play, text, "or-abilities", options, check, likely=options, form=form)
    if picks and picks[0].name in sides:
        resolve(play, source, Ability((sides[picks[0].name],)))
    elif picks:
        cards = [pick.name for pick in picks]
        discard_from_hand(play, player, cards)
        play.instruct(f"{player.name}: discard {counted(cards)}.")
        draw_cards(play, len(cards))


def _trade(play: Realms, source: Source, amount: int) -> None:
    pools.add(play, "trade", amount, source.label, source.rule)
    play.report(source.label, f"+{amount} Trade")


def _combat(play: Realms, source: Source, amount: int) -> None:
    pools.add(play, "combat", amount, source.label, source.rule)
    play.report(source.label, f"+{amount} Combat")


def _authority(play: Realms, source: Source, amount: int) -> None:
    player = play.state.active
    result = change(player.name, player.authority, player.authority + amount)
    player.authority += amount
    play.working.append(Term(f"Authority: {source.label}", amount, source.rule))
    play.report(source.label, f"+{amount} Authority ({result})")


def _draw(play: Realms, source: Source, amount: int) -> None:
    play.report(source.label, f"draw {amount}")
    draw_cards(play, amount)


def _draw_per_blob(play: Realms, source: Source, _: int) -> None:
    _draw(play, source, sum(play.state.box[name].faction == "Blob" for name in play.state.turn.played))


def _draw_if_two_bases(play: Realms, source: Source, amount: int) -> None:
    if len(play.state.bases(play.state.active)) >= 2:
        _draw(play, source, amount)


def _top_deck(play: Realms, source: Source, _: int) -> None:
    play.state.turn.topdecks += 1
    play.report(source.label, "one `buy SHIP on top`")


def _foe_discards(play: Realms, source: Source, _: int) -> None:
    foe = play.state.opponent
    foe.owes = min(foe.owes + 1, foe.hand)
    play.report(source.label, f"{foe.name} owes {plural(foe.owes, 'discard')}")


def _scrap_and_draw(play: Realms, source: Source, most: int) -> None:
    draw_cards(play, scrapping.scrap_own(play, source.label, most))


def _destroy_base(play: Realms, source: Source, _: int) -> None:
    foe = play.state.opponent
    base = choose_one(
        play,
        f"{source.label} may destroy a base of {foe.name}'s.",
        "destroy-target",
        lambda: play.state.bases(foe),
        lambda base: require_target(play, base, "destroy-target"),
        optional=True,
    )
    if base:
        destroy(play, base)


def _free_ship(play: Realms, source: Source, _: int) -> None:
    state = play.state

    def check(card: str) -> None:
        require_card(play, card, "free-cards")
        play.require(not state.box[card].is_base, "free-cards", f"{source.label} takes a ship, and {card} is a base.")
        market.require_for_sale(play, card)

    def ships() -> list[str]:
        return [card for card in (*market.maybe_in_row(state), EXPLORER) if not state.box[card].is_base]

    text = f"{source.label} may put a ship of the row, or an Explorer, on the deck for free."
    if ship := choose_one(play, text, "free-cards", ships, check, optional=True, form="SHIP"):
        refill = market.take(state, ship)
        state.active.top.append(ship)
        play.instruct(f"{state.active.name}: put {ship} on top of your deck.{refill}")


def _copy_ship(play: Realms, source: Source, _: int) -> None:
    state, needle = play.state, source.card

    def can_be_copied(name: str) -> bool:
        card = state.box.get(name)
        return bool(card and not card.is_base and not card.primary.has("copy-ship") and name != needle.name)

    def models() -> list[str]:
        cards = state.ships(state.active) + (state.turn.played if state.options.needle == "played" else [])
        still_in_play = any(it is needle for it in state.active.in_play)  # a correction may have taken it
        return list(filter(can_be_copied, cards)) if still_in_play else []

    def check(card: str) -> None:
        play.insist(can_be_copied(card), "needle-target", f"{needle.name} copies another ship, not {card}.")
        when = "in play" if state.options.needle == "in-play" else "played this turn"
        play.require(card in models(), "needle-target", f"{state.active.name} has no {card} {when}.")

    needle.copies = choose_one(play, f"Which ship does {needle.name} copy?", "needle-target", models, check)
    if needle.copies:
        resolve(play, Source(needle, needle.label, source.rule), state.acts_as(needle).primary)
    else:
        play.report(source.label, "no ship to copy")


def _while_in_play(play: Realms, source: Source, _: int) -> None:
    """Nothing happens now: `playing.py` and `triggers.py` look for these words among the cards in play."""


WITH_A_QUESTION: dict[str, Callable[[Realms, Source, int], object]] = {
    "scrap-own": lambda play, source, _: scrapping.scrap_own(play, source.label),
    "scrap-and-draw": _scrap_and_draw,
    "scrap-hand": lambda play, source, _: scrapping.scrap_from_hand(play, source.label),
    "scrap-row": lambda play, source, _: scrapping.scrap_from_row(play, source.label),
    "destroy-base": _destroy_base,
    "free-ship": _free_ship,
    "copy-ship": _copy_ship,
}
EFFECTS = WITH_A_QUESTION | {
    "trade": _trade,
    "combat": _combat,
    "authority": _authority,
    "draw": _draw,
    "draw-per-blob": _draw_per_blob,
    "draw-if-two-bases": _draw_if_two_bases,
    "top-deck": _top_deck,
    "foe-discards": _foe_discards,
    "combat-per-ship": _while_in_play,
    "ally-to-all": _while_in_play,
}
