"""Playing cards, and using their primary, ally and scrap abilities."""

from typing import Literal

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.star_realms import market, pools
from referee.games.star_realms.cards import CARD, CARDS, Ability
from referee.games.star_realms.effects import Source, asks, label, resolve
from referee.games.star_realms.hand import known_hand, likely_first, take_from_hand
from referee.games.star_realms.state import InPlay, Player, Realms, State
from referee.games.star_realms.turn import HAND_CARDS, require_main_phase
from referee.games.star_realms.wording import card_rule
from referee.language.slots import ListOf
from referee.views import counted

verbs = Verbs()
Timing = Literal["primary", "ally"]


@verbs.add(
    "play CARDS",
    "plays cards from the hand, left to right",
    example="play 3 scout, viper",
    candidates=lambda state: (f"play {card}" for card in likely_first(state.active)),
    must_finish=True,
    cards=HAND_CARDS,
)
def play_cards(play: Realms, cards: list[str]) -> None:
    require_main_phase(play)
    player = play.state.active
    for name in cards:
        take_from_hand(play, player, name)
        card = InPlay(name)
        player.in_play.append(card)
        play.state.turn.played.append(name)
        if card.card.is_base:
            play.report(name, f"stays in play ({card.card.kind}, Defense {card.card.defense})")
            _trigger(play, card, "primary")
        else:
            _reward_ship(play, name)
            resolve(play, _source(card, "primary"), card.card.primary)
        _trigger_allies(play)


@verbs.add("play all", "plays a hand that the referee can work out", must_finish=True)
def play_all(play: Realms) -> None:
    """Bases come first, for Fleet HQ and Embassy Yacht, and Stealth Needle last, to have every ship to copy."""
    require_main_phase(play)
    player = play.state.active
    play.insist(player.hand, "hidden-cards", f"{player.name} has no card left in hand.")
    cards = known_hand(player)
    if cards is None:
        raise Invalid(f"The referee can't tell what {player.name} holds. Name the cards: `play 2 scout, viper`.")
    play_cards(play, sorted(cards, key=lambda it: (not CARDS[it].is_base, CARDS[it].primary.has("copy-ship"), it)))


def _reward_ship(play: Realms, ship: str) -> None:
    for base in play.state.active.bases:
        if bonus := CARDS[base].primary.amount("combat-per-ship"):
            pools.add(play, "combat", bonus, f"{base}, for {ship}", "fleet-hq")
            play.report(ship, f"+{bonus} Combat from {base}")


def start_bases(play: Realms) -> None:
    """At the start of a turn, once its player's discards are paid."""
    state = play.state
    if state.turn.bases_started or state.active.owes or state.winners:
        return
    state.turn.bases_started = True
    for card in state.active.in_play:
        if card.card.is_base and card.name not in state.turn.played:
            _trigger(play, card, "primary")
    _trigger_allies(play)


def _trigger_allies(play: Realms) -> None:
    player = play.state.active
    for card in player.in_play:
        if card.acts_as.ally and not card.ally_triggered and _has_ally(player, card):
            card.ally_triggered = True
            _trigger(play, card, "ally")


def _has_ally(player: Player, card: InPlay) -> bool:
    return any(
        card.acts_as.faction in (other.card.faction, other.acts_as.faction) or other.card.primary.has("ally-to-all")
        for other in player.in_play
        if other is not card
    )


def _trigger(play: Realms, card: InPlay, timing: Timing) -> None:
    """An ability with no question happens at once. Any other waits, whole, for `use`."""
    ability = _ability(card, timing)
    if asks(ability) or (timing == "ally" and ability.has("draw") and play.state.options.draws == "manual"):
        card.waiting = timing
    else:
        resolve(play, _source(card, timing), ability)


def _ability(card: InPlay, timing: Timing) -> Ability:
    return card.acts_as.primary if timing == "primary" else card.acts_as.ally


def _source(card: InPlay, timing: Timing) -> Source:
    if timing == "ally":
        return Source(card, f"{label(card)} (ally)", "allies")
    return Source(card, label(card), card_rule(card.name))


def _in_play(play: Realms, name: str, rule: str) -> list[InPlay]:
    player = play.state.active
    copies = [card for card in player.in_play if card.name == name]
    needle = "".join(f" Its copy goes by its own name, {it.name}." for it in player.in_play if it.copies == name)
    play.insist(copies, rule, f"{player.name} has no {name} in play.{needle}")
    return copies


@verbs.add(
    "use CARD",
    "starts the waiting ability of a card in play",
    example="use barter world",
    candidates=lambda state: (f"use {card}" for card in state.unused),
    card=CARD.preferring(lambda state: state.unused),
)
def use(play: Realms, card: str) -> None:
    require_main_phase(play)
    used = max(_in_play(play, card, "using-abilities"), key=lambda it: bool(it.waiting))
    if not used.waiting and used.acts_as.ally and not used.ally_triggered:
        timing: Timing = "ally"
        play.require(False, "allies", f"{card} has no other {used.acts_as.faction} card in play as its ally.")
    else:
        timing = used.waiting or ("ally" if used.acts_as.ally and not asks(used.card.primary) else "primary")
        text = f"{card} has no ability waiting: each works once a turn. Unused: {counted(play.state.unused)}."
        play.require(used.waiting, "once-a-turn", text)
    used.waiting = None
    used.ally_triggered |= timing == "ally"
    play.report(_source(used, timing).label, "used")
    resolve(play, _source(used, timing), _ability(used, timing))


def _scrappable(state: State) -> list[str]:
    return [card.name for card in state.active.in_play if card.acts_as.scrap]


@verbs.add(
    "scrap CARDS",
    "gives up cards in play for their scrap ability",
    example="scrap explorer",
    candidates=lambda state: (f"scrap {card}" for card in _scrappable(state)),
    must_finish=True,
    cards=ListOf(CARD.preferring(_scrappable)),
)
def scrap(play: Realms, cards: list[str]) -> None:
    require_main_phase(play)
    player = play.state.active
    for name in cards:
        card = min(_in_play(play, name, "scrap-abilities"), key=lambda it: (bool(it.waiting), not it.ally_triggered))
        play.require(card.acts_as.scrap, "scrap-abilities", f"{label(card)} has no scrap ability.")
        player.in_play.remove(card)
        play.instruct(f"{player.name}: put {name} {market.put_on_scrap_heap(play.state, name)}.")
        resolve(play, Source(card, f"{label(card)} (scrapped)", "scrap-abilities"), card.acts_as.scrap)
