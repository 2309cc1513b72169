"""A card that takes a detail, or is an exception, has a procedure. Each section's module declares its own here."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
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
SECTIONS = (
    *("powers.autocracy", "powers.democracy", "powers.plutocracy", "powers.sociocracy", "powers.technocracy"),
    *("powers.wonders", "powers.anomalies", "powers.enterprises", "powers.clans"),
    *("crises.argean", "crises.competitive_war", "crises.tor_conspiracy", "crises.kraken"),
)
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


class Form(Struct, frozen=True):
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


class Procedures(Struct):
    uses: dict[str, list[Form]] = {}
    goals: dict[str, list[Form]] = {}
    specials: dict[tuple[str, str], Special] = {}


_DECLARED = Procedures()


@cache
def procedures() -> Procedures:
    for section in SECTIONS:
        import_module(f"referee.games.sternenkinder.{section}")
    return _DECLARED


def used(name: str, signature: str = "", samples: Samples | None = None, /, **slots: Slot[Any]) -> Callable[[F], F]:
    """Declares a form of `use NAME`. It calls `begin` once it has set its own terms."""
    return lambda run: _declare(_DECLARED.uses, name, Form(Signature(signature, SLOTS | slots), run, samples), run)


def claimed(name: str, signature: str, samples: Samples | None = None, **slots: Slot[Any]) -> Callable[[F], F]:
    """Likewise, of `goal NAME`."""
    return lambda run: _declare(_DECLARED.goals, name, Form(Signature(signature, SLOTS | slots), run, samples), run)


def _declare(table: dict[str, list[Form]], name: str, form: Form, run: F) -> F:
    table.setdefault(name, []).append(form)
    return run


def special(name: str, *events: str) -> Callable[[Special], Special]:
    """Declares the card's deed `special`, for those events or else for its use."""

    def declare(run: Special) -> Special:
        _DECLARED.specials |= {(name, event): run for event in events or ("use",)}
        return run

    return declare
