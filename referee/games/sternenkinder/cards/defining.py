"""The cards in the book that we lack: their effects, their prices and the icons that we had to guess."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from referee.engine.definable import Definable, Keepable, Written
from referee.engine.restoring import insist_saved
from referee.engine.seats import Sender
from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, printed_card, spelt, worded
from referee.games.sternenkinder.effects.icons import check_correction, guesses
from referee.games.sternenkinder.effects.kinds import TRAITS
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import any_time
from referee.games.sternenkinder.model.words import AMOUNTS, ANY_NAME, CardName, note_new_name
from referee.language.cursor import Cursor
from referee.language.signature import Parts, Phrase
from referee.language.slots import ListOf, Name, Offer

if TYPE_CHECKING:
    from referee.storage.kept import Definitions

GUESS = CardName("rule with a guessed icon", lambda _: guesses(), hint="`show icons` lists them.")
ICON = Name("icon", (*RESOURCES, *CAPACITIES))
ICON.most_words = 1
ICON_PAIRS = ListOf(Phrase("OLD is NEW", lambda old, new: (old, new), old=ICON, new=ICON), counts=False)


def _read_effects(text: str) -> list[Effect]:
    return [] if text.lower() in ("none", "-") else [effect(part) for part in text.split(",") if part.strip()]


def _is_own_to_define(state: State, seat: str | None, name: str) -> bool:
    """A seat tells what a new card or one of its own does, and changes only a card that nobody else plays by."""
    holders = [
        it.name
        for it in state.players
        if name in (*it.cards, *it.techs, *it.policies, *(counselor.name for counselor in it.counselors))
    ]
    is_new = name not in state.definitions and (not holders or seat in holders)
    return not printed_card(name) and (is_new or holders == [seat])


def _definable(at: Cursor[State]) -> list[Offer]:
    names = ANY_NAME.completions("", at.state)
    if at.private:
        names = [name for name in names if _is_own_to_define(at.state, at.player, name)]
    return [*names, ANY_NAME.new(at.state)]


DEFINABLE = ANY_NAME.offering(_definable)


class _Effects(Definable[tuple[str, list[Effect]], State]):
    field, key = "definitions", "effects"
    placeholder = "DEFINITION"
    after_the_end = False

    def read(self, text: str, state: State) -> tuple[str, list[Effect]]:
        name, equals, effects = map(str.strip, text.partition("="))
        if not (name and equals and effects):
            raise Invalid("Type `define NAME = EFFECT, ...`, such as `define rich vein = income 2 awe, upkeep 1 food`.")
        return ANY_NAME.read(name, state), _read_effects(effects)

    def completions(self, start: str, state: State) -> list[str]:
        return ANY_NAME.completions(start, state)

    def options(self, at: Cursor[State]) -> list[Offer]:
        from referee.games.sternenkinder.effects.offers import EFFECT_LIST

        return [Parts("NAME = EFFECTS", name=DEFINABLE, effects=EFFECT_LIST)]

    def settle(self, play: Stern, definition: tuple[str, list[Effect]]) -> None:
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

    def definitions(self, state: State) -> "Definitions":
        return {name: {self.key: ", ".join(effects) or "none"} for name, effects in state.definitions.items()}

    def saved(self, state: State) -> Iterator[tuple[str, str, dict[str, str]]]:
        """Each effect on its own, since one that was asked for may hold a comma."""
        for name, effects in state.definitions.items():
            yield f".{name}", name, {str(index): text for index, text in enumerate(effects)}

    def enter(self, state: State, written: Written) -> None:
        with written.blaming(self.key):
            if written.is_kept:
                name, effects = ANY_NAME.read(written.thing, state), _read_effects(written.values[self.key])
            else:
                name, effects = written.thing, [effect(text) for text in written.values.values()]
        state.definitions[name] = [it.text for it in effects]


class _Prices(Keepable[State]):
    """A price stands under the line that pays it, such as `tech lasers`."""

    field, key = "prices", "price"

    def definitions(self, state: State) -> "Definitions":
        return {line: {self.key: worded(price)} for line, price in state.prices.items()}

    def enter(self, state: State, written: Written) -> None:
        with written.blaming(self.key):
            state.prices[written.thing.lower()] = AMOUNTS.read(written.values[self.key], state)

    def restore(self, state: State) -> None:
        """A save holds them as numbers, so only their resources can be wrong."""
        for name, price in state.prices.items():
            insist_saved(price.keys() <= {*RESOURCES}, f"prices.{name}", f"a price is in {', '.join(RESOURCES)}")


class _Icons(Keepable[State]):
    field, key = "icons", "icons"

    def definitions(self, state: State) -> "Definitions":
        return {name: self._values(sorted(icons.items())) for name, icons in state.icons.items() if icons}

    def saved(self, state: State) -> Iterator[tuple[str, str, dict[str, str]]]:
        """In the save's own order, which opening it must not change."""
        return ((f".{name}", name, self._values(icons.items())) for name, icons in state.icons.items() if icons)

    def _values(self, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
        return {self.key: ", ".join(f"{old} is {new}" for old, new in pairs)}

    def enter(self, state: State, written: Written) -> None:
        with written.blaming(self.key):
            name = GUESS.read(written.thing, state)
            for old, new in ICON_PAIRS.read(written.values[self.key], state):
                _correct_icon(state, name, old, new)


def _correct_icon(state: State, name: str, old: str, new: str) -> None:
    check_correction(name, old, new)
    state.icons.setdefault(name, {})[old] = new


EFFECTS, PRICES, ICONS = _Effects(), _Prices(), _Icons()
verbs = EFFECTS.verbs(
    "define rich vein = income 2 awe, upkeep 1 food",
    "NAME = EFFECT, ...: what a technology, law, counselor or card does; see `show effects`",
)


def _insist_may_define(play: Stern, name: str) -> None:
    if not _is_own_to_define(play.state, play.seat, name):
        play.act_for(None, f"define {name}, as others play by it")


@verbs.add(
    "define NAME", "asks what a card does, one field at a time", "aside", example="define rich vein", name=DEFINABLE
)
def define_by_asking(play: Stern, name: str) -> None:
    from referee.games.sternenkinder.cards.interview import ask_effects

    _insist_may_define(play, name)
    EFFECTS.settle(play, (name, ask_effects(play, name)))


@verbs.add(
    "icon NAME OLD [is] NEW",
    "corrects a resource icon that we had to guess; see `show icons`",
    "aside",
    sent_by=Sender.HOST,
    example="icon slave labor awe is food",
    name=GUESS,
    old=ICON.offering(lambda at: guesses()[at.given["name"]]),
    new=ICON.offering(lambda at: RESOURCES if at.given["old"] in RESOURCES else CAPACITIES),
)
def icon(play: Stern, name: str, old: str, new: str, **_: bool) -> None:
    any_time(play)
    _correct_icon(play.state, name, old, new)
    play.say(f"{name}: our guess of {spelt(old)} is {spelt(new)} from now on. `keep` carries that to later games.")
