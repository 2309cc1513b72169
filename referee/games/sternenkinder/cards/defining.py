"""The cards in the book that we lack: `define`, `icon`, `card` and `drop`."""

from typing import TYPE_CHECKING

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.crises.course import drop_law
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, policies, printed_card, spelt, worded
from referee.games.sternenkinder.effects.events import recall
from referee.games.sternenkinder.effects.icons import check_correction, guesses
from referee.games.sternenkinder.effects.vocabulary import TRAITS, Effect, effect
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import any_time, outside_battle
from referee.games.sternenkinder.model.words import AMOUNTS, ANY_NAME, CARD, CardName, known_names, note_new_name
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Slot

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

verbs = Verbs()
GUESS = CardName("rule with a guessed icon", lambda _: guesses(), hint="`show icons` lists them.")
ICON = Name("icon", (*RESOURCES, *CAPACITIES))
ICON.most_words = 1
HELD = CardName("card, policy, counselor or law", lambda state: [*known_names(state), *policies()])


def _read_effects(text: str) -> list[Effect]:
    return [] if text.lower() in ("none", "-") else [effect(part) for part in text.split(",") if part.strip()]


class _Definition(Slot[tuple[str, list[Effect]], State]):
    def read(self, text: str, state: State) -> tuple[str, list[Effect]]:
        name, equals, effects = map(str.strip, text.partition("="))
        if not (name and equals and effects):
            raise Invalid("Type `define NAME = EFFECT, ...`, such as `define rich vein = income 2 awe, upkeep 1 food`.")
        return ANY_NAME.read(name, state), _read_effects(effects)

    def completions(self, start: str, state: State) -> list[str]:
        return ANY_NAME.completions(start, state)


@verbs.add(
    "define DEFINITION",
    "NAME = EFFECT, ...: what a technology, law, counselor or card does; see `show effects`",
    "aside",
    example="define rich vein = income 2 awe, upkeep 1 food",
    definition=_Definition(),
)
def define(play: Stern, definition: tuple[str, list[Effect]]) -> None:
    any_time(play)
    name, effects = definition
    _insist_may_define(play, name)
    note_new_name(play, name)
    play.state.definitions[name] = [it.text for it in effects]
    play.say(f"{name}: {', '.join(it.text for it in effects) or 'no effect of its own'}.")
    for trait in (it.thing for it in effects if it.kind == "trait"):
        play.say(f"The trait {trait}: {TRAITS[trait]}.")
    if effects and printed_card(name):
        play.say("That replaces its printed effects of the same kind.")


def _insist_may_define(play: Stern, name: str) -> None:
    """A seat tells what a new card or one of its own does, and changes only a card that nobody else plays by."""
    holders = [
        it.name
        for it in play.state.players
        if name in (*it.cards, *it.techs, *it.policies, *(counselor.name for counselor in it.counselors))
    ]
    is_new = name not in play.state.definitions and (not holders or play.seat in holders)
    if printed_card(name) or not (is_new or holders == [play.seat]):
        play.act_for(None, f"define {name}, as others play by it")


@verbs.add(
    "define NAME", "asks what a card does, one field at a time", "aside", example="define rich vein", name=ANY_NAME
)
def define_by_asking(play: Stern, name: str) -> None:
    from referee.games.sternenkinder.cards.interview import ask_effects

    _insist_may_define(play, name)
    define(play, (name, ask_effects(play, name)))


@verbs.add(
    "icon NAME OLD [is] NEW",
    "corrects a resource icon that we had to guess; see `show icons`",
    "aside",
    sent_by=Sender.HOST,
    example="icon slave labor awe is food",
    name=GUESS,
    old=ICON,
    new=ICON,
)
def icon(play: Stern, name: str, old: str, new: str, **_: bool) -> None:
    any_time(play)
    check_correction(name, old, new)
    play.state.icons.setdefault(name, {})[old] = new
    play.say(f"{name}: our guess of {spelt(old)} is {spelt(new)} from now on. `keep` carries that to later games.")


def definitions(state: State) -> "Definitions":
    """For `keep`. A price stands under the line that pays it, such as `tech lasers`."""
    things = {name: {"effects": ", ".join(effects) or "none"} for name, effects in state.definitions.items()}
    for line, price in state.prices.items():
        things.setdefault(line, {})["price"] = worded(price)
    for name, icons in state.icons.items():
        things.setdefault(name, {})["icons"] = ", ".join(f"{old} is {new}" for old, new in sorted(icons.items()))
    return things


def adopt(state: State, kept: "Kept") -> None:
    for thing, values in kept.things.items():
        for key, text in values.items():
            with kept.blaming(thing, key):
                key = Name("key", ("effects", "price", "icons")).read(key, state)
                if key == "price":
                    state.prices[thing.lower()] = AMOUNTS.read(text, state)
                elif key == "icons":
                    name = GUESS.read(thing, state)
                    pairs = ListOf(Phrase("OLD is NEW", lambda old, new: (old, new), old=ICON, new=ICON), counts=False)
                    for old, new in pairs.read(text, state):
                        check_correction(name, old, new)
                        state.icons.setdefault(name, {})[old] = new
                else:
                    state.definitions[ANY_NAME.read(thing, state)] = [it.text for it in _read_effects(text)]


@verbs.add("card NAME", "puts an event or black market card into play", "aside", example="card rich vein", name=CARD)
def card(play: Stern, name: str) -> None:
    player = any_time(play)
    note_new_name(play, name)
    player.cards.append(name)
    play.say(f"{player.name} holds {name}.")
    recall(play, name, player)


@verbs.add("drop NAME", "discards a card, policy or counselor, or takes a law out of force", name=HELD)
def drop(play: Stern, name: str) -> None:
    player = outside_battle(play)
    counselors = [it for it in player.counselors if it.name == name]
    pile = player.cards if name in player.cards else player.policies
    if not counselors and name not in pile and any(law.name == name for law in play.state.laws):
        play.act_for(None, "take a law out of force")
        drop_law(play, name)
        return
    play.insist(counselors or name in pile, "defining", f"{player.name} has no card, policy or counselor {name}.")
    if name in pile:
        pile.remove(name)
    else:
        player.counselors.remove(counselors[0])
    player.eyes.pop(name, None)
    play.say(f"{player.name} discards {name}.")
