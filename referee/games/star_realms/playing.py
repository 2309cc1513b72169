"""Playing cards, and using their primary, ally and scrap abilities."""

from typing import Literal

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.star_realms import market, pools
from referee.games.star_realms.cards import CARD, Ability
from referee.games.star_realms.effects import Source, asks, label, resolve
from referee.games.star_realms.hand import known_hand, likely_first, take_from_hand
from referee.games.star_realms.state import InPlay, Realms, State
from referee.games.star_realms.turn import HAND_CARDS, require_main_phase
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
        printed = play.state.box[name]
        if printed.is_base:
            play.report(name, f"stays in play ({printed.kind}, Defense {printed.defense})")
            _trigger(play, card, "primary")
        else:
            _reward_ship(play, name)
            resolve(play, _source(play.state, card, "primary"), printed.primary)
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
    box = play.state.box
    play_cards(play, sorted(cards, key=lambda it: (not box[it].is_base, box[it].primary.has("copy-ship"), it)))


def _reward_ship(play: Realms, ship: str) -> None:
    for base in play.state.bases(play.state.active):
        if bonus := play.state.box[base].primary.amount("combat-per-ship"):
            pools.add(play, "combat", bonus, f"{base}, for {ship}", "fleet-hq")
            play.report(ship, f"+{bonus} Combat from {base}")


def start_bases(play: Realms) -> None:
    """At the start of a turn, once its player's discards are paid."""
    state = play.state
    if state.turn.bases_started or state.active.owes or state.winners:
        return
    state.turn.bases_started = True
    for card in state.active.in_play:
        if state.box[card.name].is_base and card.name not in state.turn.played:
            _trigger(play, card, "primary")
    _trigger_allies(play)


def _trigger_allies(play: Realms) -> None:
    player = play.state.active
    for card in player.in_play:
        if play.state.acts_as(card).ally and not card.ally_triggered and _has_ally(play.state, card):
            card.ally_triggered = True
            _trigger(play, card, "ally")


def _has_ally(state: State, card: InPlay) -> bool:
    return any(
        state.acts_as(card).faction in (state.box[other.name].faction, state.acts_as(other).faction)
        or state.box[other.name].primary.has("ally-to-all")
        for other in state.active.in_play
        if other is not card
    )


def _trigger(play: Realms, card: InPlay, timing: Timing) -> None:
    """An ability with no question happens at once. Any other waits, whole, for `use`."""
    ability = _ability(play.state, card, timing)
    if asks(ability) or (timing == "ally" and ability.has("draw") and play.state.options.draws == "manual"):
        card.ally_next = timing == "ally" and card.waiting == "primary"
        card.waiting = "primary" if card.ally_next else timing
    else:
        resolve(play, _source(play.state, card, timing), ability)


def _ability(state: State, card: InPlay, timing: Timing) -> Ability:
    return state.acts_as(card).primary if timing == "primary" else state.acts_as(card).ally


def _source(state: State, card: InPlay, timing: Timing) -> Source:
    if timing == "ally":
        return Source(card, f"{label(card)} (ally)", "allies")
    return Source(card, label(card), state.box[card.name].rule)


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
    if not used.waiting and play.state.acts_as(used).ally and not used.ally_triggered:
        timing: Timing = "ally"
        play.require(
            False, "allies", f"{card} has no other {play.state.acts_as(used).faction} card in play as its ally."
        )
    else:
        timing = used.waiting or (
            "ally" if play.state.acts_as(used).ally and not asks(play.state.box[used.name].primary) else "primary"
        )
        text = f"{card} has no ability waiting: each works once a turn. Unused: {counted(play.state.unused)}."
        play.require(used.waiting, "once-a-turn", text)
    used.waiting, used.ally_next = "ally" if used.ally_next else None, False
    used.ally_triggered |= timing == "ally"
    play.report(_source(play.state, used, timing).label, "used")
    resolve(play, _source(play.state, used, timing), _ability(play.state, used, timing))


def _scrappable(state: State) -> list[str]:
    return [card.name for card in state.active.in_play if state.acts_as(card).scrap]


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
        play.require(play.state.acts_as(card).scrap, "scrap-abilities", f"{label(card)} has no scrap ability.")
        player.in_play.remove(card)
        play.instruct(f"{player.name}: put {name} {market.put_on_scrap_heap(play.state, name)}.")
        resolve(play, Source(card, f"{label(card)} (scrapped)", "scrap-abilities"), play.state.acts_as(card).scrap)
