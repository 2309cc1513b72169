"""The order in which a keypad's buttons stand on the page."""

from itertools import groupby

from msgspec import Struct

from referee.moves.buttons import Button
from referee.moves.taps import Keypad

ANSWERS = ("choose", "dice", "roll", "yes", "no")
SAYING_THEIR_VERB = ("verb", "answer")
MOST_CARDS_IN_FULL = 20


class Group(Struct, frozen=True):
    """`heading` is the verb that the buttons share, if they don't say it themselves."""

    heading: str
    buttons: list[Button]

    @property
    def is_an_index(self) -> bool:
        """So many cards that the player looks for a name, which is all that they then show."""
        return len(self.buttons) > MOST_CARDS_IN_FULL and all(it.card for it in self.buttons)

    @property
    def in_order(self) -> list[Button]:
        return sorted(self.buttons, key=lambda it: it.label.removeprefix("The ")) if self.is_an_index else self.buttons


class Layout(Struct, frozen=True):
    """`more` is folded away. The keypad's `ending` is in neither, as it stays in sight however long they are."""

    groups: list[Group]
    more: list[Button]


def lay_out(pad: Keypad, *, is_asked: bool) -> Layout:
    """The answers to an open question first, then the whole lines, then the verbs."""
    if pad.text and not pad.quick:
        return Layout([Group("", pad.buttons)] if pad.buttons else [], pad.more)
    built = [it for it in pad.buttons if it.kind not in SAYING_THEIR_VERB]
    listed = [it for it in pad.quick if is_asked and it.verb in ANSWERS]
    rest = [it for it in (*pad.quick, *pad.buttons) if it not in built and it not in listed]
    if any(it.verb == "choose" for it in listed):
        rest = [it for it in rest if it.verb != "choose"]
    ends_for_all = [it for it in rest if it.label == "end" and pad.ending not in (None, it)]
    rest = [it for it in rest if it != pad.ending and it not in ends_for_all]
    groups = [Group("", list(run)) for _, run in groupby([*built, *listed], lambda it: it.kind in SAYING_THEIR_VERB)]
    groups += [Group(verb, list(run)) for verb, run in groupby(rest, _heading)]
    return Layout(groups, [*ends_for_all, *pad.more])


def _heading(button: Button) -> str:
    return "" if button.kind in SAYING_THEIR_VERB else button.verb
