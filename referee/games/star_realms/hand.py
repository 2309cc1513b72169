"""Drawing, and naming the cards that leave a hand which the referee never sees."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from referee.chance.hands import hands
from referee.english import counted, plural
from referee.errors import Invalid
from referee.games.star_realms.cards import EXPLORER
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import Player, Realms


def draw(player: Player, count: int) -> str:
    """Draws, shuffling only when a draw finds the deck empty. Returns what the player has to do."""
    first = _draw_from_deck(player, count)
    steps = [f"draw {first}"] if first else []
    if first < count and player.discard:
        player.certain += player.shuffled
        player.shuffled, player.discard, player.drawn = sorted(player.discard), [], 0
        second = _draw_from_deck(player, count - first)
        steps += ["shuffle your discard pile into a new deck", f"draw {second}{' more' if first else ''}"]
        first += second
    if first < count:
        steps.append(f"lose {plural(count - first, 'draw')}, as no card is left")
    return ", ".join(steps)


def _draw_from_deck(player: Player, most: int) -> int:
    count = min(most, player.deck)
    for _ in range(count):
        if player.top:
            player.certain.append(player.top.pop())
        else:
            player.drawn += 1
    return count


def noted_draw(play: Realms, player: Player, count: int) -> str:
    first = min(count, player.deck)
    note(play, What.DRAWN, player, "", "card-draws", first)
    if first < count and player.discard:
        note(play, What.SHUFFLED, player, "", "shuffling")
        note(play, What.DRAWN, player, "", "card-draws", min(count - first, len(player.discard)))
    return draw(player, count)


def draw_cards(play: Realms, player: Player, count: int) -> None:
    if count:
        play.instruct(f"{player.name}: {noted_draw(play, player, count)}.")


def put_back(player: Player, count: int) -> None:
    """Unknown cards of the hand go on the deck. What was known of either is given up."""
    if count:
        hand = player.hand
        player.shuffled = player.unseen
        player.certain, player.top, player.drawn = [], [], hand - count


def shuffle_in(player: Player, cards: list[str]) -> None:
    """Shuffles them into the deck. The unknown cards of the hand are from then on taken to be any of these too."""
    player.shuffled, player.top = sorted(player.shuffled + player.top + cards), []


def take_from_hand(play: Realms, player: Player, card: str) -> None:
    """Refuses a card that no shuffle could have put in the hand."""
    if card in player.certain:
        player.certain.remove(card)
    elif player.drawn and card in player.shuffled:
        player.shuffled.remove(card)
        player.drawn -= 1
    else:
        kind = play.state.box[card].kind
        play.insist(play.state.box[card].is_held_in_hand, "hidden-cards", f"A {kind} such as {card} is never in hand.")
        play.require(False, "hidden-cards", _why_not_in_hand(player, card))
        if player.name in play.state.untracked and card not in player.unseen + player.discard:
            _take_as_bought(play, card)
        _take_anyway(player, card)
    player.owes = min(player.owes, player.hand)


def _take_as_bought(play: Realms, card: str) -> None:
    """In a turn that nobody typed, a player may have bought any card that the box could spare."""
    state = play.state
    if card in state.row:
        state.row.remove(card)
    is_spare = state.explorers if card == EXPLORER else state.unturned[card]
    play.require(is_spare, "components", f"No other {card} can have been bought: all those of the box are elsewhere.")


def _why_not_in_hand(player: Player, card: str) -> str:
    name = player.name
    if not player.hand:
        return f"{name} has no card left in hand for {card}."
    if card in player.unseen:
        return f"{card} is still in {name}'s deck. The hand has only {counted(sorted(player.maybe_in_hand))} to offer."
    places = {"in the discard pile": player.discard, "in play": [it.name for it in player.in_play]}
    where = [f"{cards.count(card)} {place}" for place, cards in places.items() if card in cards]
    if where:
        return f"{name} can't have another {card} in hand: {' and '.join(where)}, and that is all."
    return f"{name} has no {card} that could be in hand."


def _take_anyway(player: Player, card: str) -> None:
    """The table says it was in hand: it comes from wherever we had it, and a card of the hand goes to the deck."""
    if player.drawn:
        player.drawn -= 1
    elif player.certain:
        player.shuffled.append(player.certain.pop())
    for place in (player.shuffled, player.top, player.discard):
        if card in place:
            place.remove(card)
            break


def possible_hands(player: Player) -> Iterator[str]:
    return (counted([*player.certain, *unknown]) for unknown, _ in hands(player.shuffled, player.drawn))


def known_hand(player: Player) -> list[str]:
    """The hand, where the shuffle leaves only one possibility. Raises Invalid."""
    (unknown, _), *others = islice(hands(player.shuffled, player.drawn), 2)
    if others:
        raise Invalid(f"The referee can't tell what {player.name} holds. Name the cards: `play 2 scout, viper`.")
    return [*player.certain, *unknown]


def likely_first(player: Player) -> list[str]:
    """The kinds of card that may be in hand, the commonest first."""
    return still_in_hand(player, ())


def still_in_hand(player: Player, named: Iterable[str]) -> list[str]:
    """The kinds of card that may be in hand beside those named, the commonest first."""
    certain, gone = Counter(player.certain), Counter(named)
    drawn = gone - certain
    unknown = Counter(player.shuffled) - drawn if drawn.total() < player.drawn else Counter()
    return [card for card, _ in (certain - gone + unknown).most_common()]


def discard_from_hand(play: Realms, player: Player, cards: list[str], *, noted: bool = False) -> None:
    for card in cards:
        take_from_hand(play, player, card)
        if noted:
            note(play, What.DISCARDED, player, card, "forced-discards")
    player.discard += cards
