"""Rule entries made from the tables: governments, policies, institutional actions, investors and layouts."""

from collections.abc import Iterable, Iterator
from functools import cache

from referee.games.sternenkinder.effects.standing import GUESSED, rule_of
from referee.games.sternenkinder.effects.vocabulary import FORMS, STANDING, TRAITS, Effect, effect
from referee.games.sternenkinder.politics.governments import UNLOCKED_BY
from referee.games.sternenkinder.tables import (
    Institution,
    governments,
    institutions,
    investors,
    layouts,
    policies,
    spelt,
    worded,
)
from referee.games.sternenkinder.units import GAME_ID
from referee.lookup.entries import Entry, read_data
from referee.views import joined, plural

_SPECIAL = {
    "": "",
    "enterprise": "Only one player can have it, and can never change it. It has Welle or Tor, never both.",
    "clan": "Only one player can have it, and can never change it. It has no cabinet. Nobody can declare war on it.",
}
_PER = {
    "level": " per level",
    "planet level": " per colony level",
    "resource": " per resource",
}
_STATECRAFT = "as its penalty, all that has such a price, but for institutional actions and upkeep,"
_OTHER_NAMES = {
    "theft": "can my agent steal stuff",
    "hide": "going underground",
    "probe": "sound out",
    "frame": "forge or falsify evidence",
    "uncover": "discover or remove a network",
    "mines": "mine main routes",
    "pressure": "exert pressure",
    "influence": "influence campaign",
    "support": "political support",
    "terror": "terrorist attack",
    "espionage": "steal a technology",
}


@cache
def _prose() -> dict[str, str]:
    return read_data(GAME_ID, "card-texts", dict[str, str])


def _in_words(it: Effect) -> str:
    of, thing = spelt(it.of), spelt(it.thing)
    text = {
        "income": f"{it.amount:+} {of} income",
        "upkeep": f"{it.amount:+} {of} upkeep",
        "actions": plural(it.amount, f"{of} action"),
        "trade": f"trades {of} {'with' if it.both_ways else 'to'} {thing} {it.amount}:1",
        "discount": f"each {thing} costs {it.amount} {of} less",
        "surcharge": f"{_STATECRAFT if thing == 'statecraft' else thing} costs {it.amount} {of} more",
        "spoils": f"a met war objective pays {it.amount} more",
        "percent": f"each {thing} costs {abs(it.amount)}% {'more' if it.amount > 0 else 'less'}",
        "relief": f"each {thing} needs {it.amount} {of} less upkeep",
        "exempt": f"no printed upkeep for a {thing}",
        "trait": TRAITS.get(it.thing, ""),
        "size": f"{it.amount:+} state size" if it.per else f"state size {it.amount}",
    }.get(it.kind, f"{it.amount:+} {FORMS[it.kind][1]}")
    text += "".join(f" per {f'{number} ' * (number > 1)}{count}" for number, count in it.per)
    text += "".join(f" {'with' if wanted else 'without'} {name}" for name, wanted in it.conditions)
    text += f", {it.most} at most" * (it.most is not None) + f", down to {it.least}" * bool(it.least)
    text += ", for every player" * it.everyone
    return text.replace("with war", "while at war") + f" ({GUESSED})" * it.guess


def _text(effects: Iterable[str], *sentences: str) -> str:
    listed = "; ".join(_in_words(it) for it in map(effect, effects) if it.kind in STANDING)
    return " ".join(filter(None, [listed and f"{listed[0].upper()}{listed[1:]}.", *sentences]))


def _governments() -> Iterator[Entry]:
    for name, card in governments().items():
        if card.tier:
            price = f"It costs {card.price} culture and needs {UNLOCKED_BY[card.tier].title()}."
            own = [it for it, policy in policies().items() if policy.government == name]
            yield Entry(
                id=rule_of(name),
                title=f"{name.capitalize()} (government)",
                text=_text(
                    card.effects,
                    _prose()[name],
                    _SPECIAL[card.special],
                    price if card.price else f"It is reached from the {card.after}, and never bought.",
                    f"Its objectives: {joined(card.objectives)}." * bool(card.objectives),
                    f"Its policies: {joined(own)}." * bool(own),
                ),
                section=name.capitalize(),
                kind="component",
                asks=(f"what does {name} give me", f"{name} bonus"),
                see=("special-governments" if card.special else "governments", *map(rule_of, card.abilities)),
            )


def _policies() -> Iterator[Entry]:
    for name, card in policies().items():
        price = f"{worded(card.price)}{' per member' * card.federal}" if card.price is not None else "not for sale"
        yield Entry(
            id=rule_of(name),
            title=f"{name.capitalize()} (policy of {joined(filter(None, (card.faction, card.government)))})",
            text=_text(
                card.effects,
                _prose().get(name, ""),
                "It serves the whole federation." * card.shared,
                f"Price: {price}{', paid to the lobbyocrat' * card.lobby}. Upkeep: {card.upkeep} culture.",
                "It is bound to its government." * card.bound,
            ),
            section=name.capitalize(),
            kind="component",
            see=("policies",),
        )


def _terms(row: Institution) -> str:
    needs = [joined(row.characters, "or"), row.technology.title(), f"network level {row.network}" * bool(row.network)]
    parts = [f"Needs: {', '.join(filter(None, needs))}."]
    if row.price:
        parts.append(f"Price: {row.price} culture{_PER.get(row.per, '')}.")
    flags = {"It is illegal.": row.illegal, "It gives a casus belli.": row.casus, "It is a reaction.": row.reaction}
    return " ".join(parts + [text for text, holds in flags.items() if holds] + [f"It rests on {GUESSED}."] * row.guess)


def _institutions() -> Iterator[Entry]:
    for name, row in institutions().items():
        yield Entry(
            id=f"ia-{name}",
            title=f"{name.capitalize()} (institutional action)",
            text=f"{row.text} {_terms(row)}",
            section="2. Institutional Actions",
            kind="component",
            asks=tuple(filter(None, [_OTHER_NAMES.get(name)])),
            see=("institutions",),
        )


def _investors() -> Iterator[Entry]:
    for name, card in investors().items():
        yield Entry(
            id=f"request-{name}",
            title=f"{name.capitalize()}'s request and milestone",
            text=f"Request: be first to {card.request}. Reward: {card.reward}. "
            f"Milestone, for 1 victory point: be first to {card.milestone}. "
            f"Type `claim {name}` or `claim {name} milestone` in the end phase"
            + f", and then {joined(f'`take {it}`' for it in dict.fromkeys(card.grants))}" * bool(card.grants)
            + ".",
            section="Investor requests",
            kind="component",
            asks=(f"first to {card.milestone}", f"first to {card.request}"),
            see=("investors",),
        )


def _layouts() -> Iterator[Entry]:
    numbers = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
    for name, layout in layouts().items():
        kind, _, players = name.partition("-")
        piles = (", ".join(f"{count} {tile}" for tile, count in ring.items()) for ring in layout.rings)
        rings = " ".join(f"Ring {number}: {pile}." for number, pile in enumerate(piles, 2))
        manner = {"full": "", "teams": " in teams", "short": " on the short map"}[kind]
        yield Entry(
            id=f"layout-{name}",
            title=f"Tiles for {players} players{manner}",
            text=f"{rings} Homeworlds: {', '.join(layout.homes)}.",
            section="System setup for a regular game 2-6 players and team variants",
            kind="component",
            asks=(f"what goes in each ring with {numbers[players]} players{manner}",),
            see=("map",),
        )


def table_entries() -> list[Entry]:
    return [*_governments(), *_policies(), *_institutions(), *_investors(), *_layouts()]
