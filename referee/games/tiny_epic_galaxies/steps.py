"""The words in which a planet's action is written, in the data and in `define`."""

from functools import cache

from msgspec import Struct

from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.arguments import RESOURCE, TRACK
from referee.language.names import resolve
from referee.language.signature import Signature
from referee.language.slots import Misfit, Number, Slot

TEXT = "text"
# Each step's arguments, and its English.
VOCABULARY = {
    "own-turn": ("", "not when following"),
    "once": ("", "once a turn"),
    "pay": ("N RES", "pay {n} {res}"),
    "gain": ("N RES", "gain {n} {res}"),
    "others": ("N RES", "every opponent gains {n} {res}"),
    "steal": ("N RES", "steal {n} {res} from an opponent"),
    "exchange": ("RES", "turn any amount of {res} into {other}"),
    "home-culture": ("", "gain 1 culture per ship of yours at home"),
    "upgrade-mixed": ("", "upgrade, paying with any mix of energy and culture"),
    "upgrade-cheap": ("", "upgrade for 1 less if you alone have the lowest level"),
    "advance": ("N [TRACK]", "advance a ship of yours {n}{track}"),
    "regress": ("N [TRACK]", "move an enemy ship back {n}{track}"),
    "regress-two": ("", "move two enemy ships back 1 each"),
    "shift": ("", "move a ship of yours back 1, and advance another 1"),
    "jump": ("", "move an orbiting ship of yours to the same space of another track"),
    "recall": ("", "take an orbiting ship home, for as much energy or culture as its space's number"),
    "others-advance": ("", "every opponent advances a ship 1"),
    "replace": ("", "replace a planet of the row that has no ships with a new one"),
    "discard-two": ("", "give up two unactivated dice"),
    "set-die": ("", "turn an unactivated die to any face"),
    "reroll": ("", "reroll any unactivated dice for free"),
    "copy": ("", "do the action of another planet of the row"),
    "borrow": ("RES", "give an opponent 1 {res} to do the action of one of their colonies"),
    "toll": ("RES", "gain 1 {res} whenever someone follows this turn"),
    "tax": ("", "following costs 2 culture this turn"),
    "move-two": ("", "move two different ships"),
    "repeat": ("", "repeat the action of a die activated earlier this turn"),
    "any-action": ("", "do any face's action, which each opponent may follow for free"),
    TEXT: ("WORDS", "{words}"),
}
_SLOTS: dict[str, Slot[int] | Slot[str]] = {"n": Number(1), "res": RESOURCE, "track": TRACK}


class Step(Struct, frozen=True):
    kind: str
    n: int = 0
    res: str = ""
    track: str = ""
    words: str = ""


@cache
def read_steps(action: str) -> tuple[Step, ...]:
    """A comma list of steps, of which `text` takes all that is left. Raises Invalid."""
    first, _, rest = action.partition(",")
    word, _, arguments = first.strip().partition(" ")
    kind = resolve(word, VOCABULARY, "step", hint="`? define` lists the steps; `text` takes any words.")
    if kind == TEXT:
        if words := action.strip().removeprefix(word).strip(" ,"):
            return (Step(TEXT, words=words),)
        raise Invalid("`text` needs the card's words after it.")
    usage, _ = VOCABULARY[kind]
    try:
        step = Step(kind, **Signature(usage, _SLOTS).read(arguments, None))
    except Misfit:
        form = f"{kind} {usage}".strip()
        raise Invalid(f'"{first.strip()}" should read `{form}`.') from None
    return (step, *read_steps(rest)) if rest.strip() else (step,)
