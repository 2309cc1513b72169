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
        samples = self.key.samples
        if len(samples) > 1:
            return [*samples, UNKNOWN]
        typed = Words[State](self.key.meaning, samples[0])
        names = {"requires": tree(at.state), "unlocks": unlockables()}.get(self.name, [])
        item = Text[State]().offering(lambda _: [*names, typed])
        return [UNKNOWN, "none", ListOf(item, counts=False)] if self.key.is_a_list else [UNKNOWN, typed]


def ask_value(play: Stern, name: str, key: str, try_out: Callable[[str, str], object]) -> str:
    slot = _Value(key, try_out)
    samples = slot.key.samples
    if len(samples) > 1:
        return ask_field(play, f"{name}: {slot.key.meaning}?", slot, [*samples, UNKNOWN], rule="entering-the-tree")
    form = f"Like `{samples[0]}`{', or `none`' if slot.key.is_a_list else ''}, or `{UNKNOWN}`"
    return ask_field(play, f"{name}: {slot.key.meaning}?", slot, [UNKNOWN], form, "entering-the-tree")
