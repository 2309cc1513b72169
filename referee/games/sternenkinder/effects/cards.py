"""The cards in the book that we lack: `define`, `card` and `drop`."""

from typing import TYPE_CHECKING, Any

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.rounds.turns import any_time, outside_battle
from referee.games.sternenkinder.state import State, Stern
from referee.games.sternenkinder.tables import governments, policies, worded
from referee.games.sternenkinder.words import AMOUNTS, ANY_NAME, CARD, known_names, note_new_name
from referee.language.slots import Name, Slot

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

verbs = Verbs()
HELD = Name("card, policy or counselor", lambda state: [*known_names(state), *policies()])


def _read_effects(text: str) -> list[Effect]:
    return [] if text.lower() in ("none", "-") else [effect(part) for part in text.split(",") if part.strip()]


class _Definition(Slot[tuple[str, list[Effect]]]):
    def read(self, text: str, state: Any) -> tuple[str, list[Effect]]:
        name, equals, effects = map(str.strip, text.partition("="))
        if not (name and equals and effects):
            raise Invalid("Type `define NAME = EFFECT, ...`, such as `define rich vein = income 2 awe, upkeep 1 food`.")
        return ANY_NAME.read(name, state), _read_effects(effects)

    def completions(self, start: str, state: Any) -> list[str]:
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
    note_new_name(play, name)
    play.state.definitions[name] = [it.text for it in effects]
    play.say(f"{name}: {', '.join(it.text for it in effects) or 'no effect of its own'}.")
    if effects and (name in policies() or name in governments()):
        play.say("That replaces its printed effects of the same kind.")


def definitions(state: State) -> "Definitions":
    """For `keep`. A price stands under the line that pays it, such as `tech lasers`."""
    things = {name: {"effects": ", ".join(effects) or "none"} for name, effects in state.definitions.items()}
    for line, price in state.prices.items():
        things.setdefault(line, {})["price"] = worded(price)
    return things


def adopt(state: State, kept: "Kept") -> None:
    for thing, values in kept.things.items():
        for key, text in values.items():
            with kept.blaming(thing, key):
                if Name("key", ("effects", "price")).read(key, state) == "price":
                    state.prices[thing.lower()] = AMOUNTS.read(text, state)
                else:
                    state.definitions[ANY_NAME.read(thing, state)] = [it.text for it in _read_effects(text)]


@verbs.add("card NAME", "puts an event or black market card into play", "aside", example="card rich vein", name=CARD)
def card(play: Stern, name: str) -> None:
    player = any_time(play)
    note_new_name(play, name)
    player.cards.append(name)
    play.say(f"{player.name} holds {name}.")
    recall(play, name)


def recall(play: Stern, name: str) -> None:
    """Says what a card that has just come into play does, or how to tell the referee."""
    if effects := play.state.definitions.get(name):
        play.say(f"It counts from now on: {', '.join(effects)}.")
    elif effects is None:
        play.say(f"If it has a lasting effect, enter that: `define {name} = ...`.")


@verbs.add("drop NAME", "discards a card, policy or counselor", name=HELD)
def drop(play: Stern, name: str) -> None:
    player = outside_battle(play)
    counselors = [it for it in player.counselors if it.name == name]
    pile = player.cards if name in player.cards else player.policies
    play.insist(counselors or name in pile, "defining", f"{player.name} has no card, policy or counselor {name}.")
    if name in pile:
        pile.remove(name)
    else:
        player.counselors.remove(counselors[0])
    player.eyes.pop(name, None)
    play.say(f"{player.name} discards {name}.")
