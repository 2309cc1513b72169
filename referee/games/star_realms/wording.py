"""Cards in English, for `show` and the rule entries, from the data that the referee plays by."""

from referee.english import joined
from referee.games.star_realms.cards import TEXTS, Card
from referee.games.star_realms.grammar import Ability, abilities, english_of

_LABELS = {"ally": "Ally", "double": "Double ally", "scrap": "Scrap it"}
_PRIMARY_LABELS = {"hero": "When bought", "gambit": "Each turn"}


def abilities_text(card: Card) -> str:
    return " ".join(_sentence(card, key, it) for key in TEXTS for it in abilities(getattr(card, key)))


def _sentence(card: Card, key: str, ability: Ability) -> str:
    goal, reward = ability.under("if-")
    if goal and card.kind == "mission" and key == "primary":
        return f"Goal: {english_of(goal).removeprefix('if ').rstrip(',')}. Reward: {reward.english}."
    tag, body = ability.under("with")
    label = _PRIMARY_LABELS.get(card.kind, "") if key == "primary" else _LABELS.get(key, "")
    if tag:
        label = f"{joined(tag.arguments['factions'].split('/'), 'or')} {label.lower()}"
    text = f"{label}: {body.english}." if label else f"{body.english}."
    return text[0].upper() + text[1:]


def kind_text(card: Card) -> str:
    if card.factions or card.is_ship or card.is_base:
        return f"{card.faction or 'Unaligned'} {card.kind}"
    return card.kind.capitalize()


def card_text(card: Card) -> str:
    facts = [kind_text(card)]
    if card.is_for_sale:
        facts.append(f"costs {card.cost}")
    elif card.is_ship or card.is_base:
        facts.append("a token" if card.pile == "token" else "not for sale")
    facts += [f"Defense {card.defense}"] if card.is_base else []
    return f"{card.name}: {', '.join(facts)}. {abilities_text(card) or 'No ability.'} The box has {card.copies}."
