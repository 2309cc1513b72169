"""Cards in English, for `show` and the rule entries, from the data that the referee plays by."""

from referee.games.star_realms.cards import CARDS, SCOUT, VIPER, Card
from referee.games.star_realms.effects import EFFECTS, ability
from referee.language.effects import usages
from referee.lookup.entries import RuleEntry


def abilities_text(card: Card) -> str:
    parts = {"": card.primary, "Ally: ": card.ally, "Scrap it: ": card.scrap}
    sentences = [f"{kind}{ability(text).english}." for kind, text in parts.items() if text]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def card_text(card: Card) -> str:
    facts = [
        f"{card.faction or 'Unaligned'} {card.kind}",
        "not for sale" if card.name in (SCOUT, VIPER) else f"costs {card.cost}",
    ]
    facts += [f"Defense {card.defense}"] if card.is_base else []
    return f"{card.name}: {', '.join(facts)}. {abilities_text(card) or 'No ability.'} The box has {card.copies}."


def card_entries() -> list[RuleEntry]:
    return [
        RuleEntry(
            id=card.rule,
            title=card.name,
            text=" ".join([card_text(card), *_reminders(card)]),
            section="Components",
            kind="component",
            see=_related(card),
        )
        for card in CARDS.values()
    ] + [_vocabulary()]


def _vocabulary() -> RuleEntry:
    words = usages(EFFECTS.values())
    text = f"`define` takes an ability as a comma list of these, or as a choice with `or`: {words}."
    return RuleEntry(id="effect-words", title="Effect words", text=text, section="The referee", kind="referee")


def _reminders(card: Card) -> list[str]:
    """The general rules that a question about this card is most often really about."""
    reminders = [
        (card.is_outpost, "As an outpost, it must fall before its owner or their ordinary bases can be attacked."),
        (card.is_base and not card.is_outpost, "It is not an outpost, so it shields nothing."),
        (card.scrap, "Its scrap ability works only from play, not when another card scraps it."),
    ]
    return [text for applies, text in reminders if applies]


def _related(card: Card) -> tuple[str, ...]:
    rules = [it.word.see for text in (card.primary, card.ally, card.scrap) for it in ability(text).effects]
    return tuple(dict.fromkeys(filter(None, [*rules, "outposts" if card.is_outpost else ""])))
