"""Asking for one key of a page of the reference book."""

from collections.abc import Callable, Iterable

from referee.games.sternenkinder.cards.pages import KEYS, Key, unlockables
from referee.games.sternenkinder.model.book import tree
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.state import State, Stern
from referee.language.slots import ListOf, Offer, Slot, Text, Words

UNKNOWN = "unknown"
PRICE = Key("its printed price, with the resource", lambda text, _: text, ("2 research",))


class _Value(Slot[str, State]):
    """Empty for `unknown`. `try_out` raises Invalid for a value that the page can't take."""

    def __init__(self, key: str, try_out: Callable[[str, str], object]) -> None:
        self.name, self.key, self.try_out = key, KEYS.get(key, PRICE), try_out

    def read(self, text: str, state: State) -> str:
        if text.lower() == UNKNOWN:
            return ""
        self.try_out(self.name, text.lower())
        return text.lower()

    def options(self, at: At) -> Iterable[Offer]:
        value = Text[State]().offering(lambda at: value_offers(at.state, self.name))
        return [UNKNOWN, ListOf(value, counts=False) if self.key.is_a_list else value]


def value_offers(state: State, name: str) -> list[Offer]:
    """For one value of that key, or one item of its list."""
    key = KEYS.get(name, PRICE)
    if len(key.samples) > 1:
        return [*key.samples]
    names = {"requires": tree(state), "unlocks": unlockables()}.get(name, [])
    return [*names, Words(key.meaning, key.samples[0])]


def ask_value(play: Stern, name: str, key: str, try_out: Callable[[str, str], object]) -> str:
    slot = _Value(key, try_out)
    samples = slot.key.samples
    if len(samples) > 1:
        return ask_field(play, f"{name}: {slot.key.meaning}?", slot, [*samples, UNKNOWN], rule="entering-the-tree")
    form = f"Like `{samples[0]}`{', or `none`' if slot.key.is_a_list else ''}, or `{UNKNOWN}`"
    return ask_field(play, f"{name}: {slot.key.meaning}?", slot, [UNKNOWN], form, "entering-the-tree")
