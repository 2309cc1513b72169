"""Playing cards from the hand."""

import re

from referee.engine.verbs import Verbs
from referee.games.star_realms import pools, secrets
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.hand import known_hand, likely_first, still_in_hand, take_from_hand
from referee.games.star_realms.naming import acting, besides
from referee.games.star_realms.powers import has_word, powers
from referee.games.star_realms.state import InPlay, Realms, State
from referee.games.star_realms.triggers import announce, catch_up, put_into_play, resolve_primaries
from referee.games.star_realms.turn import HAND_CARD, require_main_phase
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()
_AT_ONCE = ("primary", "ally", "double", "other")
_FILLS_THE_HAND = re.compile("draw|recycle|look|to hand|buy-back")


def _playable(at: Cursor[State]) -> list[str]:
    """An earlier card of the line may draw any other, from the deck or after a shuffle."""
    player = acting(at)
    if player.name in at.state.untracked:
        return [*still_in_hand(player, at.items), *player.cards, EXPLORER, *at.state.row, *at.state.unturned]
    about = (at.state.box[name] for name in (*at.items, *(it.copies or it.name for it in player.in_play)))
    may_draw = at.items and any(_FILLS_THE_HAND.search(getattr(card, key)) for card in about for key in _AT_ONCE)
    drawable = besides(player.unseen + player.discard, at.items) if may_draw else []
    return [*still_in_hand(player, at.items), *drawable]


@verbs.add(
    "play CARDS",
    "plays cards from the hand, left to right",
    example="play 3 scout, viper",
    candidates=lambda state: (f"play {card}" for card in likely_first(state.active)),
    must_finish=True,
    cards=ListOf(HAND_CARD.offering(_playable)),
)
def play_cards(play: Realms, cards: list[str]) -> None:
    require_main_phase(play)
    player = play.state.active
    for name in cards:
        printed = play.state.box[name]
        if printed.is_secret:
            secrets.reveal(play, [name])
            continue
        take_from_hand(play, player, name)
        play.state.turn.played.append(name)
        if printed.is_base:
            play.report(name, f"stays in play ({printed.kind}, Defense {printed.defense})")
            card = put_into_play(play, player, name)
        else:
            card = InPlay(name)
            player.in_play.append(card)
            _reward_ship(play, name)
            resolve_primaries(play, card, player)
            announce(play, player, "ship", card)
        announce(play, player, "playing", card)
        catch_up(play)


@verbs.add("play all", "plays a hand that the referee can work out", must_finish=True)
def play_all(play: Realms) -> None:
    """Bases come first, for Fleet HQ and Embassy Yacht, and Stealth Needle last, to have every ship to copy."""
    require_main_phase(play)
    player = play.state.active
    play.insist(player.hand, "hidden-cards", f"{player.name} has no card left in hand.")
    is_tracked = player.name not in play.state.untracked
    play.insist(is_tracked, "skipping", f"A turn of {player.name}'s went untyped, so name the cards: `play CARDS`.")
    cards = [play.state.box[name] for name in known_hand(player)]
    cards.sort(key=lambda card: (not card.is_base, has_word(card, "copy-ship"), card.name))
    play_cards(play, [card.name for card in cards])


def _reward_ship(play: Realms, ship: str) -> None:
    state = play.state
    box = state.box
    for base in (it for it in state.active.in_play if box[it.name].is_base):
        if bonus := powers(state.acts_as(base)).traits.get("combat-per-ship"):
            pools.add(play, "combat", bonus, f"{base.name}, for {ship}", "fleet-hq", base.name)
            play.report(ship, f"+{bonus} Combat from {base.name}")
