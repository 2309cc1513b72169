"""The words in which abilities are written: the form, the English and the deed of each."""

from collections.abc import Callable
from functools import lru_cache

from referee.engine.play import change
from referee.english import plural
from referee.games.star_realms import market, pools, scrapping
from referee.games.star_realms.abilities import Ability, Action, Deed, Source
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.choices import choose_one, require_card
from referee.games.star_realms.combat import destroy, require_target
from referee.games.star_realms.hand import draw_cards
from referee.games.star_realms.state import Realms
from referee.language.effects import Vocabulary
from referee.language.slots import Number
from referee.reply import Term

MOST = 99
EFFECTS = Vocabulary[Deed]("effect", {"n": Number(1, MOST)})


@lru_cache(maxsize=1024)
def ability(text: str) -> Ability:
    """`trade 2, draw 1`, or a choice, `trade 2 | combat 3`. Raises Invalid."""
    return Ability(EFFECTS.read_list(text.replace("|", ",")), either="|" in text)


def effect(usage: str, english: str, *, see: str = "", asks: bool = False) -> Callable[[Action], Action]:
    def declare(action: Action) -> Action:
        EFFECTS.declare(usage, english, Deed(action, asks), see=see)
        return action

    return declare


@effect("trade N", "{n} Trade")
def _trade(play: Realms, source: Source, amount: int) -> None:
    pools.add(play, "trade", amount, source.label, source.rule)
    play.report(source.label, f"+{amount} Trade")


@effect("combat N", "{n} Combat")
def _combat(play: Realms, source: Source, amount: int) -> None:
    pools.add(play, "combat", amount, source.label, source.rule)
    play.report(source.label, f"+{amount} Combat")


@effect("authority N", "{n} Authority")
def _authority(play: Realms, source: Source, amount: int) -> None:
    player = play.state.active
    result = change(player.name, player.authority, player.authority + amount)
    player.authority += amount
    play.working.append(Term(f"Authority: {source.label}", amount, source.rule))
    play.report(source.label, f"+{amount} Authority ({result})")


@effect("draw N", "draw {cards}")
def _draw(play: Realms, source: Source, amount: int) -> None:
    play.report(source.label, f"draw {amount}")
    draw_cards(play, amount)


@effect("recycle N", "discard up to {cards} and draw as many", see="or-abilities")
def _recycle(play: Realms, source: Source, _: int) -> None:
    """Only ever one side of a choice, which takes the cards as its answer."""


@effect("scrap-own", "you may scrap a card from your hand or discard pile", see="scrapping", asks=True)
def _scrap_own(play: Realms, source: Source, _: int) -> None:
    scrapping.scrap_own(play, source.label)


@effect(
    "scrap-and-draw N",
    "scrap up to {cards} from your hand or discard pile, then draw as many",
    see="scrapping",
    asks=True,
)
def _scrap_and_draw(play: Realms, source: Source, most: int) -> None:
    draw_cards(play, scrapping.scrap_own(play, source.label, most))


@effect("scrap-hand", "scrap a card from your hand", see="may", asks=True)
def _scrap_hand(play: Realms, source: Source, _: int) -> None:
    scrapping.scrap_from_hand(play, source.label)


@effect("scrap-row", "you may scrap a card of the trade row", see="scrap-row", asks=True)
def _scrap_row(play: Realms, source: Source, _: int) -> None:
    scrapping.scrap_from_row(play, source.label)


@effect("destroy-base", "you may destroy an opposing base without Combat", see="destroy-target", asks=True)
def _destroy_base(play: Realms, source: Source, _: int) -> None:
    foe = play.state.opponent
    base = choose_one(
        play,
        f"{source.label} may destroy a base of {foe.name}'s.",
        "destroy-target",
        lambda: play.state.bases(foe),
        lambda base: require_target(play, base, "destroy-target"),
        optional=True,
        if_none=f"{source.label}: {foe.name} has no base to destroy.",
    )
    if base:
        destroy(play, base)


@effect("free-ship", "put a ship of the row, or an Explorer, on top of your deck for free", see="free-cards", asks=True)
def _free_ship(play: Realms, source: Source, _: int) -> None:
    state = play.state

    def check(card: str) -> None:
        require_card(play, card, "free-cards")
        play.require(not state.box[card].is_base, "free-cards", f"{source.label} takes a ship, and {card} is a base.")
        market.require_for_sale(play, card)

    def ships() -> list[str]:
        return [card for card in (*market.maybe_in_row(state), EXPLORER) if not state.box[card].is_base]

    text = f"{source.label} may put a ship of the row, or an Explorer, on the deck for free."
    if_none = f"{source.label}: no ship is left to take."
    if ship := choose_one(play, text, "free-cards", ships, check, optional=True, form="SHIP", if_none=if_none):
        refill = market.take(state, ship)
        state.active.top.append(ship)
        play.instruct(f"{state.active.name}: put {ship} on top of your deck.{refill}")


@effect(
    "copy-ship",
    "copy another ship of yours for the turn, with its abilities and faction",
    see="needle-target",
    asks=True,
)
def _copy_ship(play: Realms, source: Source, _: int) -> None:
    state, needle = play.state, source.card

    def can_be_copied(name: str) -> bool:
        card = state.box.get(name)
        return bool(card and not card.is_base and not ability(card.primary).has("copy-ship") and name != needle.name)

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
        ability(state.acts_as(needle).primary).resolve(play, Source(needle, needle.label, source.rule))
    else:
        play.report(source.label, "no ship to copy")


@effect("top-deck", "one ship that you buy this turn may go on top of your deck", see="top-deck")
def _top_deck(play: Realms, source: Source, _: int) -> None:
    play.state.turn.topdecks += 1
    play.report(source.label, "one `buy SHIP on top`")


@effect("foe-discards", "your opponent discards a card", see="forced-discards")
def _foe_discards(play: Realms, source: Source, _: int) -> None:
    foe = play.state.opponent
    if foe.owes >= foe.hand:
        play.report(source.label, f"{foe.name} has no card left to discard")
        return
    foe.owes += 1
    play.report(source.label, f"{foe.name} owes {plural(foe.owes, 'discard')}")


@effect("draw-per-blob", "draw a card for each Blob card played this turn", see="blob-world")
def _draw_per_blob(play: Realms, source: Source, _: int) -> None:
    _draw(play, source, sum(play.state.box[name].faction == "Blob" for name in play.state.turn.played))


@effect("draw-if-two-bases N", "draw {cards} if you have two or more bases in play, outposts included", see="yacht")
def _draw_if_two_bases(play: Realms, source: Source, amount: int) -> None:
    if len(play.state.bases(play.state.active)) >= 2:
        _draw(play, source, amount)
    else:
        play.report(source.label, "no draw without two bases")


@effect("combat-per-ship N", "{n} Combat for each ship that you play while it is in play", see="fleet-hq")
def _combat_per_ship(play: Realms, source: Source, _: int) -> None:
    """Nothing happens now: `playing.py` looks for this word among the bases in play."""


@effect("ally-to-all", "counts as an ally for every faction", see="allies")
def _ally_to_all(play: Realms, source: Source, _: int) -> None:
    """Nothing happens now: `triggers.py` looks for this word among the cards in play."""
