"""Playing cards from the hand."""

from referee.engine.verbs import Verbs
from referee.games.star_realms import pools
from referee.games.star_realms.effects import ability
from referee.games.star_realms.hand import known_hand, likely_first, still_in_hand, take_from_hand
from referee.games.star_realms.naming import besides
from referee.games.star_realms.state import InPlay, Realms, State
from referee.games.star_realms.triggers import source_of, trigger, trigger_allies
from referee.games.star_realms.turn import HAND_CARD, require_main_phase
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()


def _playable(at: Cursor[State]) -> list[str]:
    """An earlier card of the line may draw any other, from the deck or after a shuffle."""
    player = at.state.active
    drawable = besides(player.unseen + player.discard, at.items) if at.items else []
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
        take_from_hand(play, player, name)
        card = InPlay(name)
        player.in_play.append(card)
        play.state.turn.played.append(name)
        printed = play.state.box[name]
        if printed.is_base:
            play.report(name, f"stays in play ({printed.kind}, Defense {printed.defense})")
            trigger(play, card, "primary")
        else:
            _reward_ship(play, name)
            ability(printed.primary).resolve(play, source_of(play.state, card, "primary"))
        trigger_allies(play)


@verbs.add("play all", "plays a hand that the referee can work out", must_finish=True)
def play_all(play: Realms) -> None:
    """Bases come first, for Fleet HQ and Embassy Yacht, and Stealth Needle last, to have every ship to copy."""
    require_main_phase(play)
    player = play.state.active
    play.insist(player.hand, "hidden-cards", f"{player.name} has no card left in hand.")
    cards = [play.state.box[name] for name in known_hand(player)]
    cards.sort(key=lambda card: (not card.is_base, ability(card.primary).has("copy-ship"), card.name))
    play_cards(play, [card.name for card in cards])


def _reward_ship(play: Realms, ship: str) -> None:
    for base in play.state.bases(play.state.active):
        if bonus := ability(play.state.box[base].primary).amount("combat-per-ship"):
            pools.add(play, "combat", bonus, f"{base}, for {ship}", "fleet-hq")
            play.report(ship, f"+{bonus} Combat from {base}")
