"""Cards in English, for `show` and the rule entries, from the data that the referee plays by."""

from msgspec import Struct

from referee.components import read_data
from referee.english import joined
from referee.games.galactic_tableau.box import lasting_effects
from referee.games.galactic_tableau.cards import CARDS, GAME_ID, TYPES, Card, Function, Prices
from referee.games.galactic_tableau.effects import COSTS, STEPS
from referee.games.galactic_tableau.resolving import cost_text, effect_text
from referee.games.galactic_tableau.triggers import GIVEN, WHEN
from referee.language.effects import usages
from referee.lookup.entries import RuleEntry


class _Note(Struct, forbid_unknown_fields=True):
    text: str = ""
    see: tuple[str, ...] = ()


def _function_text(function: Function) -> str:
    cost, effect = cost_text(function), effect_text(function)
    if not function.when:
        return f"{cost[0].upper()}{cost[1:]}: {effect}."
    deed = f"{cost} to {effect}" if cost else effect
    occasion = WHEN[function.when].words + (GIVEN.read(function.given).english() if function.given else "")
    return f"{occasion}, {deed}." if function.must else f"{occasion}, you may {deed}."


def functions_text(card: Card) -> str:
    lasting = [effect.english(type=card.types[0]) for effect in lasting_effects(card)]
    if card.names:
        lasting.append("When you build it, name any card.")
    return " ".join([*lasting, *map(_function_text, card.functions)])


def facts(card: Card, prices: Prices) -> str:
    copies = "1 copy" if card.copies == 1 else f"{card.copies} copies"
    figures = f"sells for {card.sells_for(prices)}$, costs {card.builds_for(prices)}$ to build"
    return f"{joined(card.types)}; {figures}; Build VPs {'?' if card.vp_per_type else card.vp}; {copies}."


def card_text(card: Card, prices: Prices) -> str:
    return f"{card.name}: {facts(card, prices)} {functions_text(card)}".strip()


def card_entries() -> list[RuleEntry]:
    notes = read_data(GAME_ID, "card-notes", dict[str, _Note])
    return [_card_entry(card, notes[card.name]) for card in CARDS.values()] + [*_type_entries(), _vocabulary()]


def _vocabulary() -> RuleEntry:
    effects = [word for word in STEPS.values() if word.does.place == "effect"]
    text = (
        "`define` takes a function as `[when EVENT,] [if CONDITION,] [must,] [COSTS to] EFFECTS`. "
        f"Events: {', '.join(WHEN)}. Conditions: {', '.join(GIVEN)}. Costs: {usages(COSTS)}. "
        f"Effects: {usages(effects)}, return."
    )
    return RuleEntry(id="function-words", title="Function words", text=text, section="The referee", kind="referee")


def _card_entry(card: Card, note: _Note) -> RuleEntry:
    sentences = [f"{card.name} (card {card.number}): {facts(card, 'printed')}", functions_text(card), note.text]
    return RuleEntry(
        id=card.rule,
        title=card.name,
        text=" ".join(filter(None, [*sentences, *_reminders(card, note)])),
        section="Function description",
        kind="component",
        asks=card.aliases,
        noun="card",
        see=(*note.see, "prices"),
    )


def _reminders(card: Card, note: _Note) -> list[str]:
    """The general rules that a question about this card is most often really about."""
    slips = any("slip" in function.pay for function in card.functions)
    reminders = [
        (any(not function.when for function in card.functions), "Use it only on your own turn."),
        (slips, "It is built slipped, and can't be used until it is unslipped."),
        (not slips and "slipped" not in note.text, "It works even while it is slipped."),
    ]
    return [text for applies, text in reminders if applies]


def _type_entries() -> list[RuleEntry]:
    entries = []
    for kind in TYPES:
        cards = [card for card in CARDS.values() if kind in card.types]
        count = sum(card.copies for card in cards)
        entries.append(
            RuleEntry(
                id=f"type-{kind.lower()}",
                title=f"{kind} cards",
                text=f"{count} cards have the type {kind}: {joined(card.name for card in cards)}.",
                section="Function description",
                kind="component",
                asks=(f"list all {kind} type cards", f"which ones count as {kind}"),
                see=("types",),
            )
        )
    return entries
