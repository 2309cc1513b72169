"""The rule entries that are made from the cards."""

from msgspec.structs import replace

from referee.english import counted, joined
from referee.games.star_realms import sets
from referee.games.star_realms.cards import CARDS, TEXTS, Card, rule_of
from referee.games.star_realms.grammar import EFFECTS, HEADS, abilities, declare_words
from referee.games.star_realms.wording import abilities_text, card_text
from referee.language.effects import usages
from referee.lookup.entries import RuleEntry

_RULES_OF_KINDS = {
    "outpost": "outposts",
    "hero": "heroes",
    "tech": "tech",
    "event": "events",
    "gambit": "gambits",
    "mission": "missions",
}


def base_entries() -> list[RuleEntry]:
    return [_entry(card, "Components") for card in CARDS.values()] + [_vocabulary()]


def set_entries() -> list[RuleEntry]:
    """The cards and commanders of the other sets, and a list of each set's cards."""
    found = []
    for card in (it for name, it in sets.every_card().items() if name not in CARDS):
        homes = sets.sets_with([card.name])
        home = sets.card_set(homes[0])
        notes = [f"It is in {joined(homes)}."]
        if card.name in home.app:
            in_app = next(Card.read(it) for it in home.cards(in_app=True) if it.name == card.name)
            notes.append(f"In the app: {abilities_text(in_app)}")
        notes += ["Only the app has it."] if card.name in home.app_only else []
        found.append(_entry(card, home.title, *notes))
    found += [entry for name in sets.set_names()[1:] for entry in _about_the_set(name)]
    return [replace(entry, asks=_phrases(entry)) for entry in found]


def _about_the_set(name: str) -> list[RuleEntry]:
    it = sets.card_set(name)
    cards = counted(card.name for card in it.cards(in_app=False) for _ in range(card.copies))
    doubt = "" if it.copies_confirmed else " Only one source gives the numbers of copies."
    text = f"`-o sets=base,{name}` adds it to the base set. It has {cards}.{doubt}"
    found = [RuleEntry(id=f"set-{name}", title=it.title, text=text, section=it.title, kind="component", see=("sets",))]
    if who := it.commander:
        deck = counted(sets.starting_deck(name.removeprefix(sets.COMMAND_DECK)))
        text = f"{who.name}: commander of {name}, with hands of {who.hand} and {who.authority} Authority. Deck: {deck}."
        entry = RuleEntry(
            id=rule_of(who.name), title=who.name, text=text, section=it.title, kind="component", see=("command-decks",)
        )
        found.append(entry)
    return found


def _phrases(entry: RuleEntry) -> tuple[str, ...]:
    """What a question must say to mean it. A mission or tech is named by a common word, so it needs its kind too."""
    card = sets.every_card().get(entry.title)
    if card and card.kind in ("mission", "tech") and " " not in card.name:
        return f"{card.name} {card.kind}", f"{card.kind} {card.name}"
    if entry.id == "set-gambit":
        return "gambit set", "gambit pack"
    if entry.id.startswith("set-"):
        return entry.title, entry.id.removeprefix("set-")
    return entry.title, entry.title.removeprefix("The ")


def _entry(card: Card, section: str, *notes: str) -> RuleEntry:
    text = " ".join([card_text(card), *notes, *_reminders(card)])
    return RuleEntry(
        id=card.rule, title=card.name, text=text, section=section, kind="component", see=_related(card), noun=card.kind
    )


def _vocabulary() -> RuleEntry:
    declare_words()
    heads = usages(HEADS.values()).replace("if-", "if ").replace("per-", "per ").replace("on-", "on ")
    text = (
        f"`define` takes an ability as a comma list of these, or as a choice with `or`: {usages(EFFECTS.values())}. "
        f"Brackets group, `&` parts two abilities, and these with a colon govern what follows: {heads}."
    )
    return RuleEntry(id="effect-words", title="Effect words", text=text, section="The referee", kind="referee")


def _reminders(card: Card) -> list[str]:
    """The general rules that a question about this card is most often really about."""
    can_be_scrapped = card.scrap and card.is_held_in_hand
    reminders = [
        (card.is_outpost, "As an outpost, it must fall before its owner or their ordinary bases can be attacked."),
        (card.is_base and not card.is_outpost, "It is not an outpost, so it shields nothing."),
        (any(it.either for it in abilities(card.primary)), 'Of the two sides of its "or", you take one, not both.'),
        (card.is_ship and not card.factions, "It has no faction, so it is never an ally."),
        (can_be_scrapped, "Its scrap ability works only from play, not when another card scraps it."),
    ]
    return [text for applies, text in reminders if applies]


def _related(card: Card) -> tuple[str, ...]:
    rules = [word.word.see for key in TEXTS for it in abilities(getattr(card, key)) for word in it.words()]
    rules += [_RULES_OF_KINDS.get(card.kind, ""), "double-allies" if card.double else ""]
    return tuple(dict.fromkeys(filter(None, rules)))
