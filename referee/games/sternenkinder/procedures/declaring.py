"""A card that takes a detail, or is an exception, has a procedure. Each section's module declares its own."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, TypeVar

from msgspec import Struct

from referee.engine.state import PLAYER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import AMOUNTS, PIECE, UNIT
from referee.language.signature import Signature
from referee.language.slots import Number, Slot

F = TypeVar("F", bound=Callable[..., None])
Samples = Callable[[State, Player], Iterable[str]]
Special = Callable[[Stern, Player, Occasion], None]
SLOTS: dict[str, Slot[Any]] = {
    "other": PLAYER,
    "hex": HEX,
    "piece": PIECE,
    "n": Number(),
    "unit": UNIT,
    "amounts": AMOUNTS,
}
SAMPLES: dict[str, Samples] = {
    "OTHER": lambda state, player: [it.name for it in state.others(player.name)],
    "HEX": lambda state, player: [label for label, _ in state.charted()],
    "PIECE": lambda state, player: player.named(),
    "N": lambda state, player: ["1"],
    "UNIT": lambda state, player: dict.fromkeys(player.units),
    "AMOUNTS": lambda state, player: ["1 awe"],
}


class Procedure(Struct, frozen=True):
    """One way to type a card's detail. `run` gets the Use, and then the arguments by name."""

    signature: Signature
    run: Callable[..., None]
    samples: Samples | None = None

    def usage(self, start: str) -> str:
        return f"{start} {self.signature.text}".strip().replace("OTHER", "PLAYER").replace("SIDE", "PLAYER")

    def details(self, state: State, player: Player) -> Iterable[str]:
        """For `moves`."""
        if self.samples:
            return self.samples(state, player)
        words = self.signature.text.partition("[")[0].split()
        choices = ([word] if word.islower() else SAMPLES.get(word, lambda *_: ())(state, player) for word in words)
        return map(" ".join, product(*choices))


class Procedures:
    """Those of one section of the rulebook, by card, or those of several `sections` together."""

    def __init__(self, *sections: "Procedures") -> None:
        self.uses: dict[str, list[Procedure]] = {}
        self.goals: dict[str, list[Procedure]] = {}
        self.specials: dict[tuple[str, str], Special] = {}
        for section in sections:
            self.uses |= section.uses
            self.goals |= section.goals
            self.specials |= section.specials

    def used(
        self, name: str, signature: str = "", samples: Samples | None = None, /, **slots: Slot[Any]
    ) -> Callable[[F], F]:
        """Declares one way to type `use NAME`. It calls `begin` once it has set its own rules of use."""
        return _adding(self.uses.setdefault(name, []), Signature(signature, SLOTS | slots), samples)

    def claimed(
        self, name: str, signature: str, samples: Samples | None = None, **slots: Slot[Any]
    ) -> Callable[[F], F]:
        """Likewise, of `goal NAME`."""
        return _adding(self.goals.setdefault(name, []), Signature(signature, SLOTS | slots), samples)

    def special(self, name: str, *events: str) -> Callable[[Special], Special]:
        """Declares what the card's effect `special` does, on those events or else on its use."""

        def declare(run: Special) -> Special:
            self.specials |= {(name, event): run for event in events or ("use",)}
            return run

        return declare


def _adding(declared: list[Procedure], signature: Signature, samples: Samples | None) -> Callable[[F], F]:
    def declare(run: F) -> F:
        declared.append(Procedure(signature, run, samples))
        return run

    return declare
