"""A function's costs and effects are lists of steps. This is what a step is; `*_steps.py` declare them."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from referee.games.galactic_tableau.cards import MOST
from referee.games.galactic_tableau.piles import Resolution
from referee.games.galactic_tableau.state import Use
from referee.language.effects import Effect, Vocabulary
from referee.language.slots import Number

Action = Callable[[Resolution, Use, int], object]
Obstacle = Callable[[Use, int], str]
Place = Literal["cost", "effect", "either"]


class Deed(Struct, frozen=True):
    action: Action
    obstacle: Obstacle
    place: Place
    target: str
    only_when: tuple[str, ...]
    triggers: bool


Step = Effect[Deed]


class Steps(Vocabulary[Deed]):
    """The steps of one module, or all those of its `chapters`."""

    def __init__(self, *chapters: "Steps") -> None:
        super().__init__("effect", {"n": Number(1, MOST)}, *chapters)

    def add(
        self,
        usage: str,
        english: str,
        obstacle: Obstacle = lambda use, amount: "",
        *,
        place: Place = "effect",
        target: str = "",
        only_when: tuple[str, ...] = (),
        triggers: bool = False,
    ) -> Callable[[Action], Action]:
        """Declares the decorated action, which gets the step's amount last.

        - `obstacle` says why it can't be paid, or would do nothing; it is empty if all is well.
        - `target` is the kind of thing that it is aimed at, from `targets.py`.
        - `only_when` has the only events with which it makes sense. An empty one is `use`.
        - `triggers` marks a step that can set off `you gain` or `you lose`.
        """

        def declare(action: Action) -> Action:
            self.declare(usage, english, Deed(action, obstacle, place, target, only_when, triggers))
            return action

        return declare
