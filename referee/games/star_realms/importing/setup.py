"""What was on the table, which a log never says: the sets, the commanders, the gambits and the starting Authority."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.defining import NONE
from referee.english import joined
from referee.games.star_realms import sets
from referee.games.star_realms.happenings import What
from referee.games.star_realms.importing.actions import Doing, Log
from referee.games.star_realms.importing.totals import stated_start
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import STARTING_AUTHORITY, InPlay, Options, State
from referee.games.star_realms.triggers import on_arrival

# The app's scenarios that only change starting cards, each as set-up lines. No log names its scenario.
SCENARIOS = {
    "each Viper draws a card": ["define Viper primary=combat 1, draw 1"],
    "Scouts, Vipers and Explorers give 1 more": [
        "define Scout primary=trade 2",
        "define Viper primary=combat 2",
        "define Explorer primary=trade 3",
    ],
}
# No log that we have plays these, so we don't know whether the app gives the first part unasked.
IN_TWO_PARTS = {
    "Death World": "combat 4 & scrap-own-of Machine Cult/Star Empire/Trade Federation, per those: draw 1",
    "The Citadel": "foe-discards & scrap-own",
}
FEW_CARDS = 6  # so few could all be Scouts and Vipers of a command deck


def scenarios_for(log: Log) -> dict[str, list[str]]:
    """In the order in which they are tried, the usual game first."""
    named = [name for name in IN_TWO_PARTS if name in log.cards]
    lines = [f"define {name} primary={IN_TWO_PARTS[name]}" for name in named]
    split = {f"the ability of {joined(named)} comes in two parts": lines} if named else {}
    return {"": [], **split, **SCENARIOS}


def own_cards(log: Log, player: str) -> Iterator[str]:
    """The cards that the player is seen to use, as often as they are named."""
    for action in log.actions:
        own = (Doing.PLAY, Doing.SCRAP, Doing.ACTIVATE)
        yield from (it.subject for it in action.leads if it.player == player and it.doing in own)
        for fact in action.facts:
            if fact.what in (What.TRADE, What.COMBAT, What.AUTHORITY) and fact.card:
                is_a_shield = fact.what is What.COMBAT and fact.amount < 0
                yield from [fact.card] if (fact.player == player) != is_a_shield else []
            elif fact.what in (What.SCRAPPED, What.REVEALED, What.DISCARDED) and fact.player == player:
                yield fact.card


def options_for(log: Log) -> Options:
    named = [name for name in sets.sets_with(log.cards) if not name.startswith(sets.COMMAND_DECK)]
    chosen = named if set(named) & set(sets.WHOLE_DECKS) else [sets.BASE, *named]
    decks = [_command_deck(log, player) for player in log.players]
    seen = max(len(_dealt_gambits(log, player)) for player in log.players)
    return Options(
        sets=",".join(chosen),
        commanders=",".join(decks) if set(decks) != {NONE} else "",
        gambits=max(seen, Options().gambits) if seen else 0,
        rules="app",
        needle="played",
    )


def _command_deck(log: Log, player: str) -> str:
    """The one that fits the starting Authority, and then the one with most of the player's cards."""
    used, start = Counter(own_cards(log, player)), stated_start(log, player)
    fits = {NONE: (start == STARTING_AUTHORITY, 0)}
    for deck in sets.command_decks():
        found = sets.card_set(sets.COMMAND_DECK + deck)
        own = sum(it.name in used for it in found.card if it.pile == "starter" or it.kind == "gambit")
        if found.commander and (own or (used.total() < FEW_CARDS and start == found.commander.authority)):
            fits[deck] = (start == found.commander.authority, own)
    return max(fits, key=fits.__getitem__)


def _dealt_gambits(log: Log, player: str) -> list[str]:
    """Once each, unless one is scrapped several times."""
    cards = sets.every_card()
    used = (name for name in dict.fromkeys(own_cards(log, player)) if name in cards and cards[name].kind == "gambit")
    dealt = [name for name in used if not sets.sets_with([name])[0].startswith(sets.COMMAND_DECK)]
    facts = (fact for action in log.actions for fact in action.facts) if dealt else ()
    scrapped = Counter(it.card for it in facts if (it.what, it.player) == (What.SCRAPPED, player))
    return [name for name in dealt for _ in range(max(1, scrapped[name]))]


def lasting_gambits(log: Log, player: str, state: State) -> list[str]:
    """Those that work while they lie face up, as in the app they do from the start."""

    def lasts(name: str) -> bool:
        own = powers(state.box[name])
        works = own.traits or any(power.timing != "scrap" for power in own.by_key.values())
        return bool(works) and not on_arrival(state, InPlay(name))

    return list(filter(lasts, _dealt_gambits(log, player)))
