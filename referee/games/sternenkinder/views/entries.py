"""Rule entries made from the tables: governments, policies, institutional actions, investors and layouts."""

from collections.abc import Iterator

from referee.english import joined, plural
from referee.games.sternenkinder.data.tables import (
    Government,
    Institution,
    Policy,
    governments,
    institutions,
    investors,
    layouts,
    policies,
    spelt,
    worded,
)
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.sources import rule_of
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.politics.governments import UNLOCKED_BY, card_texts
from referee.lookup.entries import RuleEntry

_SPECIAL = {
    "": "",
    "enterprise": "Only one player can have it, and can never change it. It has Welle or Tor, never both, and no "
    "development aid or Kosme protection.",
    "clan": "Only one player can have it, and can never change it. It has no cabinet. Nobody can declare war on it.",
}
_PER = {
    "level": " per level",
    "planet level": " per colony level",
    "resource": " per resource",
}
_SMALL_WORDS = ("of", "the", "in", "for")
_APOSTROPHES = {"emirs": "emir's", "panportals": "panportal's"}
_GOVERNMENT_ASKS = (
    "what does {} give me",
    "{} bonus",
    "how many planets can a {} hold",
    "{} colony limit",
    "{} exchange rate",
)
_PRINTED_NAMES = {
    "hide": "Going Underground",
    "probe": "Sound Out",
    "frame": "Forge Evidence",
    "uncover": "Discover a Network",
    "mines": "Mine Main Routes",
    "pressure": "Exert Pressure",
    "influence": "Influence Campaign",
    "support": "Political Support",
    "terror": "Terrorist Attack",
    "escape": "Escape Plan",
    "corruption": "Foster Corruption",
    "disrupt": "Disrupt Systems",
}


def _titled(name: str) -> str:
    """A card's id as its title: `Spoils of War`."""
    words = (_APOSTROPHES.get(word, word) for word in name.split())
    return " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in words)


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _ratio(trade: Effect) -> str:
    ratio = f"{spelt(trade.of)} {'and' if trade.both_ways else 'to'} {spelt(trade.thing)} {trade.amount}:1"
    return ratio + (" either way" if trade.both_ways else "")


def _head(card: Government) -> str:
    """What every government card starts with: its political actions and state size."""
    effects = [effect(it) for it in card.effects]
    actions = joined(plural(it.amount, f"{it.of} action") for it in effects if it.kind == "actions")
    size = next(it.amount for it in effects if it.kind == "size")
    return f"It gives {actions or 'no political actions'}, and a state size of {size} planets."


def _trade(card: Government) -> str:
    trades = [it for it in map(effect, card.effects) if it.kind == "trade"]
    if not trades:
        return "It has no trade ratio."
    guessed = " (guessed icons)" if any(it.guess for it in trades) else ""
    return f"Its trade ratios{guessed}: {'; '.join(map(_ratio, trades))}."


def _government_price(card: Government) -> str:
    if card.price is None:
        return f"It follows the {card.after}, and is never bought."
    return f"It costs {card.price} culture and needs {UNLOCKED_BY[card.tier].title()}."


def _governments() -> Iterator[RuleEntry]:
    for name, card in governments().items():
        if card.tier:
            own = [it for it, policy in policies().items() if policy.government == name]
            yield RuleEntry(
                id=rule_of(name),
                title=f"{_titled(name)} (government)",
                text=_sentences(
                    _head(card),
                    card_texts()[name],
                    _trade(card),
                    _SPECIAL[card.special],
                    _government_price(card),
                    f"Its objectives: {joined(map(_titled, card.objectives))}." if card.objectives else "",
                    f"Its policies: {joined(map(_titled, own))}." if own else "",
                ),
                section=name.capitalize(),
                kind="component",
                asks=tuple(ask.format(name) for ask in _GOVERNMENT_ASKS),
                see=("special-governments" if card.special else "governments", *map(rule_of, card.abilities)),
            )


def _policy_price(card: Policy) -> str:
    upkeep = f"{card.upkeep} culture upkeep" if card.upkeep else "no upkeep"
    if card.price is None:
        return f"It is never bought, and has {upkeep}."
    price = (
        worded(card.price)
        + (" per member" if card.federal else "")
        + (", paid to the lobbyocrat" if card.lobby else "")
    )
    return f"It costs {price}, and has {upkeep}."


def _binding(card: Policy) -> str:
    if not card.bound:
        return ""
    line = [name for name, it in governments().items() if card.government in (name, it.after)]
    return f"It is bound: it works only under the {joined(line, 'or')}."


def _policies() -> Iterator[RuleEntry]:
    for name, card in policies().items():
        owners = [_titled(card.faction), card.government and f"the {card.government}"]
        yield RuleEntry(
            id=rule_of(name),
            title=f"{_titled(name)} (policy of {joined(filter(None, owners))})",
            text=_sentences(
                card_texts()[name],
                "It serves your whole federation." if card.shared and not card.federal else "",
                "It works only in a federation of 2 or more." if card.federal else "",
                _policy_price(card),
                _binding(card),
            ),
            section=name.capitalize(),
            kind="component",
            see=("policies",),
        )


def _requirements(row: Institution) -> str:
    needs = [
        joined(row.characters, "or"),
        row.technology.title(),
        f"network level {row.network}" if row.network else "",
    ]
    parts = [f"Needs: {', '.join(filter(None, needs))}."]
    if row.price:
        parts.append(f"Price: {row.price} culture{_PER.get(row.per, '')}.")
    flags = {
        "It is illegal.": row.illegal,
        "It gives a casus belli, unless the ship is cloaked.": row.casus,
        "It is a reaction.": row.reaction,
        f"It rests on {GUESSED}.": row.guess,
    }
    return " ".join(parts + [text for text, holds in flags.items() if holds])


def _institutions() -> Iterator[RuleEntry]:
    for name, row in institutions().items():
        yield RuleEntry(
            id=f"ia-{name}",
            title=f"{_PRINTED_NAMES.get(name, name.capitalize())} (institutional action)",
            text=f"{row.text} {_requirements(row)}",
            section="2. Institutional Actions",
            asks=(name,),
            see=("institutions",),
        )


def _investors() -> Iterator[RuleEntry]:
    for name, card in investors().items():
        owners = f"{name.capitalize()}'" if name.endswith("s") else f"{name.capitalize()}'s"
        yield RuleEntry(
            id=f"request-{name}",
            title=f"{owners} request and milestone",
            text=f"Investor request: be first to {card.request}. Reward: {card.reward}. "
            f"Milestone, for 1 victory point: be first to {card.milestone}. "
            f"Type `claim {name}` or `claim {name} milestone` in the end phase"
            + (f", and then {joined(f'`take {it}`' for it in dict.fromkeys(card.grants))}" if card.grants else "")
            + ".",
            section="Investor requests",
            kind="component",
            asks=(f"first to {card.milestone}", f"first to {card.request}"),
            see=("investors",),
        )


def _layouts() -> Iterator[RuleEntry]:
    numbers = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
    for name, layout in layouts().items():
        kind, _, players = name.partition("-")
        piles = (", ".join(f"{count} {tile}" for tile, count in ring.items()) for ring in layout.rings)
        rings = " ".join(f"Ring {number}: {pile}." for number, pile in enumerate(piles, 2))
        variant = {"full": "", "teams": " in teams", "short": " on the short map"}[kind]
        yield RuleEntry(
            id=f"layout-{name}",
            title=f"Tiles for {players} players{variant}",
            text=f"{rings} Homeworlds: {', '.join(layout.homes)}.",
            section="System setup for a regular game 2-6 players and team variants",
            kind="component",
            asks=(f"what goes in each ring with {numbers[players]} players{variant}",),
            see=("map",),
        )


def table_entries() -> list[RuleEntry]:
    return [*_governments(), *_policies(), *_institutions(), *_investors(), *_layouts()]
