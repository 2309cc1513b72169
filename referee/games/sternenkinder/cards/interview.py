"""Asking what a card does, one field at a time."""

from collections.abc import Sequence

from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import ACTIONS, RESOURCES
from referee.games.sternenkinder.effects.vocabulary import FORMS, Effect, effect
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.words import ACTION, RESOURCE
from referee.language.names import resolve
from referee.language.slots import Name, Number, Slot, Text

DONE = "nothing more"
COMMON_EFFECTS = ("income", "upkeep", "discount", "vp", "size", "votes", "actions", "move")


class _Kind(Slot[str | Effect, State]):
    """A kind of effect, or a whole one."""

    def read(self, text: str, state: State) -> str | Effect:
        try:
            return resolve(text, [*FORMS, DONE], "effect", aliases={"none": DONE})
        except Invalid:
            if " " not in text:
                raise
        return effect(text)


class _Part(Text):
    """One word of an effect, tried out in a sample of it."""

    def __init__(self, sample: str) -> None:
        super().__init__()
        self.sample = sample

    def read(self, text: str, state: State) -> str:
        effect(self.sample.format(text))
        return text


def _field(play: Stern, kind: str, part: str) -> str:
    heading = f"{kind} ({FORMS[kind][1]})"
    if part == "N":
        return str(
            ask_field(play, f"{heading}: how much?", Number(1 if kind == "trade" else -99, 99), ["1"], "Like `2`")
        )
    if part == "THING":
        return ask_field(
            play, f"{heading}: of what?", _Part("exempt {}"), ["ship"], "Like `cruiser`, `ship` or `building`"
        )
    if part == "NAME":
        return ask_field(play, f"{heading}: which?", _Part("trait {}"), ["indoctrinated"], "Its name")
    if part == "KIND":
        return ask_field(play, f"{heading}: of which kind?", ACTION, ACTIONS)
    if part == "RES":
        return ask_field(play, f"{heading}: in which resource?", RESOURCE, RESOURCES)
    words: Sequence[str] = part.split("|")
    return ask_field(play, f"{heading}: which?", Name("word", words), words)


def ask_effects(play: Stern, name: str) -> list[Effect]:
    effects: list[Effect] = []
    while True:
        so_far = f" So far: {', '.join(it.text for it in effects)}." if effects else ""
        text = f"{'What else' if effects else 'What'} does {name} change for good?{so_far}"
        form = "A number, or another kind from `show effects`"
        kind = ask_field(play, text, _Kind(), [*COMMON_EFFECTS, DONE], form)
        if kind == DONE:
            break
        if isinstance(kind, str):
            kind = effect(" ".join([kind, *(_field(play, kind, part) for part in FORMS[kind][0].split())]))
        effects.append(kind)
    return effects
