"""The commands that could lie behind an action. They are only guesses until the rules and the facts bear them out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from referee.chance.hands import hands
from referee.engine.position import Position
from referee.engine.questions import Choice
from referee.english import counted
from referee.games.star_realms.acquiring import AS_TYPED, places_open
from referee.games.star_realms.cards import FACTIONS, Card
from referee.games.star_realms.happenings import What
from referee.games.star_realms.importing.accounts import AMOUNTS, Account
from referee.games.star_realms.importing.actions import SIDELINED_CARD, Action, Doing, Lead
from referee.games.star_realms.powers import has_word
from referee.games.star_realms.state import State
from referee.games.star_realms.using import usable

MOST_HANDS = 3000
MOST_PICKS = 200
LOOKING_AHEAD = 150  # actions
_PICKED_AS = {
    "scrap": What.SCRAPPED,
    "scrap-own": What.SCRAPPED,
    "discard": What.DISCARDED,
    "side": What.DISCARDED,
    "destroy": What.DESTROYED,
    "acquire": What.ACQUIRED,
    "copy": What.COPIED,
    "pick": What.PICKED,
}


def for_the_lead(state: State, lead: Lead, account: Account, later: Sequence[Action]) -> list[str]:
    """An empty line stands for doing nothing, as when a player opens an ability and backs out."""
    card, player = lead.subject, state.active
    copying = [it.name for it in player.in_play if it.copies == card]
    match lead.doing:
        case Doing.REVEAL:
            return [f"{lead.player}: reveal {card}"]
        case Doing.PLAY:
            return [f"play {card}"]
        case Doing.BUY:
            return _purchases(state, card, account) if card in account.cards(What.ACQUIRED) else [""]
        case Doing.ATTACK:
            return [f"attack {card}"]
        case Doing.SCRAP if card == SIDELINED_CARD:
            return [line for name in player.reserved for line in _purchases(state, name, account)]
        case Doing.SCRAP if card in account.cards(What.REVEALED):
            return [f"reveal {card}"]
        case Doing.SCRAP:
            return [f"scrap {name}" for name in [*(it for it in copying if it in account.cards(What.SCRAPPED)), card]]
        case Doing.ACTIVATE:
            is_there = copying or any(it.name == card for it in player.in_play)
            return [*_uses(state, [card, *copying]), ""] if is_there else [f"use {card}"]
        case Doing.CHOOSE:
            return [*_scraps(state, account), *_uses(state, usable(state, player)), ""]
        case Doing.END:
            return [f"end {left}".strip() for left in _leftovers(state, later)]
        case Doing.CONCEDE | Doing.TIME_OUT:
            return [f"{lead.player}: concede"]
    return [""]


def besides_the_lead(state: State, account: Account) -> Iterator[str]:
    """What the app does unasked, or prints no action for."""
    box, discarded = state.box, account.cards(What.DISCARDED)
    for player in (it for it in state.players if it.owes):
        yield from (f"{player.name}: discard {counted(cards)}" for cards in _picks(discarded, [player.owes]))
    for name in dict.fromkeys(account.cards(What.REVEALED)):
        yield f"row {name}" if box[name].kind == "event" else f"reveal {name}"
    for name in dict.fromkeys(account.cards(What.ACQUIRED)):
        yield from _purchases(state, name, account)
    yield from _uses(state, [name for name in state.unused if not _needs_a_lead(state, name, account)])


def _needs_a_lead(state: State, name: str, account: Account) -> bool:
    """A card's gain, a trigger or a repeated ally may come by itself. Anything else waits for the player in the app."""
    is_triggered = any(it.name == name and "trigger" in it.ready for it in state.active.in_play)
    is_triggered |= has_word(state.box[name], "repeat-ally")
    return not is_triggered and all(fact.card != name for fact in account.owed if fact.what in AMOUNTS)


def played_together(state: State, account: Account) -> tuple[list[str], list[str]]:
    """For `Play all`: the cards that its gains name, bases first, and those that could be played without a trace."""
    player, box = state.active, state.box
    in_play = {it.name for it in player.in_play}
    gaining = dict.fromkeys(fact.card for fact in account.owed if fact.what in AMOUNTS and fact.card in box)
    held = [name for name in gaining if box[name].is_held_in_hand]
    named = [name for name in held if name in player.maybe_in_hand or name not in in_play]
    silent = [name for name in dict.fromkeys(player.maybe_in_hand) if name not in named and _may_be_silent(box[name])]
    return sorted(named, key=lambda name: not box[name].is_base), silent


def all_at_once(state: State, account: Account, named: list[str]) -> str:
    """The likeliest whole line: a card without allies as often as its gain is stated, and any other once."""
    gains = Counter((fact.card, fact.what, fact.amount) for fact in account.owed)
    times = {card: count for (card, _, _), count in reversed(gains.most_common())}
    cards = [name for name in named for _ in range(1 if state.box[name].ally else times[name])]
    return f"play {counted(cards)}" if len(cards) > 1 else ""


def _may_be_silent(card: Card) -> bool:
    return card.is_base or not any(f"{word} " in card.primary for word in ("trade", "combat", "authority"))


def answers(position: Position[State], account: Account) -> Iterator[str]:
    """To the open question: those that the facts suggest, and `no` last. Without facts to go by, all."""
    question = position.question
    assert question is not None
    what = _PICKED_AS.get(question.topic)
    if what is None:
        every = list(question.answers(position.run))
        stated = [f"choose {it}" for it in account.cards(What.FACTION) if f"choose {it}" in every]
        is_of_factions = every == [f"choose {it}" for it in FACTIONS]
        if question.optional and question.rule == "returning-bases":
            yield "no"
        yield from dict.fromkeys(stated) if stated and is_of_factions else every
    else:
        if question.topic == "side" and isinstance(question, Choice):
            yield from (f"choose {it}" for it in question.options() if it not in position.state.box)
        cards = account.cards(what)
        if what is What.PICKED:
            cards += account.cards(What.TO_HAND) + account.cards(What.TO_DECK) + account.cards(What.ACQUIRED)
        sizes = [1] if what not in (What.SCRAPPED, What.DISCARDED) else range(len(cards), 0, -1)
        for picked in _picks(cards, sizes):
            listed = _from_either_zone(picked) if question.topic == "scrap-own" else [counted(picked)]
            yield from (f"choose {text}" for text in listed)
    if question.optional and question.rule != "returning-bases":
        yield "no"


def _picks(cards: list[str], sizes: Iterable[int]) -> Iterable[tuple[str, ...]]:
    every = (tuple(sorted(picked)) for size in sizes for picked in combinations(cards, size))
    return dict.fromkeys(islice(every, MOST_PICKS))


def _from_either_zone(cards: Sequence[str]) -> Iterable[str]:
    zones = islice(product(("discard", "hand"), repeat=len(cards)), MOST_PICKS)
    return dict.fromkeys(counted(sorted(map("{} from {}".format, cards, each))) for each in zones)


def _purchases(state: State, card: str, account: Account) -> list[str]:
    """The app prints no line for a base that goes into play, and the same one for on top and into the deck."""
    stated = [
        *(("top", "deck") if card in account.cards(What.TO_DECK) else ()),
        *(("hand",) if card in account.cards(What.TO_HAND) else ()),
    ]
    is_open = places_open(state, card)
    places = [it for it in stated or ["play"] if it in is_open] or stated[:1]
    return [*(f"buy {card} {AS_TYPED[place]}" for place in places), f"buy {card}"]


def _uses(state: State, names: Iterable[str]) -> list[str]:
    lines = []
    for name in dict.fromkeys(it for it in names if it in usable(state, state.active)):
        keys = dict.fromkeys(key for it in state.active.in_play if it.name == name for key in it.ready)
        lines += [f"use {name} {key}" for key in keys] if len(keys) > 1 and not state.box.is_plain else [f"use {name}"]
    return lines


def _scraps(state: State, account: Account) -> list[str]:
    """A scrap ability with two sides is printed as a choice."""
    in_play = {it.name for it in state.active.in_play}
    scrapped = dict.fromkeys(account.cards(What.SCRAPPED))
    return [f"scrap {name}" for name in scrapped if name in in_play or state.box[name].kind == "gambit"]


def _leftovers(state: State, later: Sequence[Action]) -> list[str]:
    """What could be left in hand: first those that spare the cards still to be seen before the next shuffle."""
    player = state.active
    if not player.drawn:
        return [counted(player.certain, "")]
    spare = Counter(player.shuffled) - _seen_before_the_shuffle(player.name, later)
    unknown = [cards for cards, _ in islice(hands(spare.elements(), player.drawn), MOST_HANDS)]
    unknown.sort(key=lambda cards: sum(state.box[name].cost for name in cards))
    unknown += [cards for cards, _ in islice(hands(player.shuffled, player.drawn), MOST_PICKS)]
    return list(dict.fromkeys(counted(sorted([*player.certain, *cards])) for cards in unknown))


def _seen_before_the_shuffle(player: str, later: Sequence[Action]) -> Counter[str]:
    seen: Counter[str] = Counter()
    for action in later[:LOOKING_AHEAD]:
        facts = [fact for fact in action.facts if fact.player == player]
        seen.update(it.subject for it in action.leads if (it.doing, it.player) == (Doing.PLAY, player))
        if action.does(Doing.PLAY_ALL):
            gains = Counter((it.card, it.what, it.amount) for it in facts if it.what in AMOUNTS)
            seen.update({card: count for (card, _, _), count in reversed(gains.most_common())})
        if any(fact.what is What.SHUFFLED for fact in facts):
            break
        seen.update(fact.card for fact in facts if fact.what is What.DISCARDED)
    return seen
