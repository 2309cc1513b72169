"""A planet's action is a list of steps. This is what a step is; the modules named `*_steps` declare them."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from referee.games.tiny_epic_galaxies.arguments import RESOURCE, TRACK
from referee.games.tiny_epic_galaxies.state import Galaxies, Place, Player, State
from referee.language.effects import Argument, Effect, Vocabulary
from referee.language.slots import Number, Words

SLOTS: dict[str, Argument] = {
    "n": Number(1),
    "res": RESOURCE,
    "track": TRACK,
    "words": Words("what the card says", "swap two of your ships"),
}


class Actor(Struct, frozen=True):
    """A player doing one die's action.

    `vocabulary` has all the steps. It is handed down, since a step may do a die's action, and that a planet's.
    `chain` holds the planets whose actions led here, the current one last. `moved` is a ship that has had its move.
    """

    vocabulary: "Steps"
    state: State
    name: str
    following: bool = False
    chain: tuple[str, ...] = ()
    moved: Place | None = None

    @property
    def player(self) -> Player:
        return self.state.player(self.name)

    @property
    def opponents(self) -> list[Player]:
        return self.state.rivals(self.name)

    def for_player(self, name: str) -> "Actor":
        """Another player, whose ship this action moves."""
        return replace(self, name=name)


class Step(Struct, frozen=True):
    """An effect, with its arguments by name."""

    effect: "Effect[Deed]"
    n: int = 0
    res: str = ""
    track: str = ""
    words: str = ""

    @property
    def does(self) -> "Deed":
        return self.effect.does


Do = Callable[[Galaxies, Actor, Step], None]
Lack = Callable[[Actor, Step], str]
Forecast = Callable[[Actor, Step], None]


class Deed(Struct, frozen=True):
    """`lacks` says why the step can't be done, or nothing. `forecast` makes, on a copy of the state, the change to the
    resources that later steps can count on. A cost must be paid for the rest to go on. A limit only says when."""

    do: Do
    lacks: Lack
    forecast: Forecast
    is_cost: bool
    is_limit: bool


class Steps(Vocabulary[Deed]):
    """The steps of one module, or all those of its `chapters`."""

    def __init__(self, *chapters: "Steps") -> None:
        super().__init__("step", SLOTS, *chapters, hint="`? define` lists the steps; `text` takes any words.")
        self._read: dict[str, tuple[Step, ...]] = {}

    def add(
        self,
        usage: str,
        english: str,
        lacks: Lack = lambda *_: "",
        forecast: Forecast = lambda *_: None,
        *,
        see: str = "planet-actions",
        is_cost: bool = False,
        is_limit: bool = False,
        takes_rest: bool = False,
    ) -> Callable[[Do], Do]:
        def declare(do: Do) -> Do:
            self.declare(usage, english, Deed(do, lacks, forecast, is_cost, is_limit), see=see, takes_rest=takes_rest)
            return do

        return declare

    def of(self, action: str) -> tuple[Step, ...]:
        """The steps of an action. Raises Invalid."""
        if action not in self._read:
            self._read[action] = tuple(Step(effect, **effect.arguments) for effect in self.read_list(action))
        return self._read[action]
