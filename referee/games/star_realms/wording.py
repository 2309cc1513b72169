"""Cards in English, for `show` and the rule entries, from the data that the referee plays by."""

from typing import NamedTuple

from referee.english import plural
from referee.games.star_realms.cards import CARDS, SCOUT, VIPER, Ability, Card
from referee.lookup.entries import RuleEntry


class Wording(NamedTuple):
    """An effect in English, and the entry that says more."""

    english: str
    see: str = ""


PHRASES = {
    "trade": Wording("{n} Trade"),
    "combat": Wording("{n} Combat"),
    "authority": Wording("{n} Authority"),
    "draw": Wording("draw {cards}"),
    "recycle": Wording("discard up to {cards} and draw as many", "or-abilities"),
    "scrap-own": Wording("you may scrap a card from your hand or discard pile", "scrapping"),
    "scrap-and-draw": Wording("scrap up to {cards} from your hand or discard pile, then draw as many", "scrapping"),
    "scrap-hand": Wording("scrap a card from your hand", "may"),
    "scrap-row": Wording("you may scrap a card of the trade row", "scrap-row"),
    "destroy-base": Wording("you may destroy an opposing base without Combat", "destroy-target"),
    "free-ship": Wording("put a ship of the row, or an Explorer, on top of your deck for free", "free-cards"),
    "copy-ship": Wording("copy another ship of yours for the turn, with its abilities and faction", "needle-target"),
    "top-deck": Wording("one ship that you buy this turn may go on top of your deck", "top-deck"),
    "foe-discards": Wording("your opponent discards a card", "forced-discards"),
    "draw-per-blob": Wording("draw a card for each Blob card played this turn", "blob-world"),
    "draw-if-two-bases": Wording("draw {cards} if you have two or more bases in play, outposts included", "yacht"),
    "combat-per-ship": Wording("{n} Combat for each ship that you play while it is in play", "fleet-hq"),
    "ally-to-all": Wording("counts as an ally for every faction", "allies"),
}
COUNTED = {word: "{" in it.english for word, it in PHRASES.items()}  # whether each takes an amount


def ability_text(ability: Ability) -> str:
    words = (PHRASES[it.kind].english.format(n=it.amount, cards=plural(it.amount, "card")) for it in ability.effects)
    return (" or " if ability.either else ", ").join(words)


def abilities_text(card: Card) -> str:
    parts = {"": card.primary, "Ally: ": card.ally, "Scrap it: ": card.scrap}
    sentences = [f"{kind}{ability_text(ability)}." for kind, ability in parts.items() if ability]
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
    words = ", ".join(f"{word} N" if counted else word for word, counted in COUNTED.items())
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
    rules = [PHRASES[it.kind].see for ability in (card.primary, card.ally, card.scrap) for it in ability.effects]
    return tuple(dict.fromkeys(filter(None, [*rules, "outposts" if card.is_outpost else ""])))
