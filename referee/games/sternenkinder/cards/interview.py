"""Asking what a card does, one field at a time."""

from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import ACTIONS, RESOURCES
from referee.games.sternenkinder.effects.kinds import KINDS, POSITIVE, Role
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.words import ACTION, CARD, RESOURCE
from referee.language.effects import Word
from referee.language.names import resolve
from referee.language.slots import Name, Number, Slot, Text

DONE = "nothing more"
COMMON_EFFECTS = ("income", "upkeep", "discount", "vp", "size", "votes", "actions", "move")


class _Kind(Slot[str | Effect, State]):
    """A kind of effect, or a whole one."""

    def read(self, text: str, state: State) -> str | Effect:
        try:
            return resolve(text, [*KINDS, DONE], "effect", aliases={"none": DONE})
        except Invalid:
            if " " not in text:
                raise
        return effect(text)


class _Part(Text[State]):
    """One argument of an effect, tried out in a sample of it."""

    def __init__(self, sample: str) -> None:
        super().__init__()
        self.sample = sample

    def read(self, text: str, state: State) -> str:
        effect(self.sample.format(text))
        return text


def _argument(play: Stern, word: Word[Role], placeholder: str) -> str:
    heading, slot = f"{word.name} ({word.english})", word.signature.slots[placeholder.lower()]
    match placeholder:
        case "N":
            amount = Number[State](1 if slot is POSITIVE else -99, 99)
            return str(ask_field(play, f"{heading}: how much?", amount, ["1"], "Like `2`"))
        case "THING":
            form = "Like `cruiser`, `ship` or `building`"
            return ask_field(play, f"{heading}: of what?", _Part("exempt {}"), ["ship"], form)
        case "NAME":
            return ask_field(play, f"{heading}: which?", _Part("trait {}"), ["indoctrinated"], "Its name")
        case "CARD":
            return ask_field(play, f"{heading}: which?", CARD, ["rich vein"], "Its name")
        case "KIND":
            return ask_field(play, f"{heading}: of which kind?", ACTION, ACTIONS)
        case "RES" | "OTHER":
            return ask_field(play, f"{heading}: in which resource?", RESOURCE, RESOURCES)
    names = slot.completions("", None)
    return ask_field(play, f"{heading}: which?", Name("word", names), names)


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
            word = KINDS[kind]
            kind = effect(" ".join([kind, *(_argument(play, word, part) for part in word.signature.text.split())]))
        effects.append(kind)
    return effects
