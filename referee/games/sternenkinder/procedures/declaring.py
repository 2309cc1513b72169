"""A card that takes a detail, or is an exception, has a procedure. Each section's module declares its own."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At, hex_among, hex_where, own_piece
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import side_at
from referee.games.sternenkinder.procedures.use import Use
from referee.language.cursor import Cursor
from referee.language.signature import Parts
from referee.language.slots import Number, Slot

F = TypeVar("F", bound=Callable[..., None])
Samples = Callable[[State, Player], Iterable[str]]
Special = Callable[[Stern, Player, Occasion], None]
Terms = Callable[[Use], None]
REVEALED = hex_where(lambda system: system.kind != "unknown")
OTHERS_PLANET = hex_among(lambda at: [label for label, it in at.state.charted() if it.owner not in (None, at.player)])
OWN_COLONY = hex_among(lambda at: at.state.colonies(side_at(at)))
SLOTS: dict[str, Slot[Any]] = {"other": OTHER_PLAYER, "piece": own_piece()}


def of_player(values: Samples) -> Callable[[At], Iterable[str]]:
    """As a slot's options."""
    return lambda at: values(at.state, side_at(at))


def _as_printed(use: Use) -> None:
    pass


class Procedure(Struct, frozen=True):
    """One way to type a detail, which its `form` both reads and builds. `run` gets the arguments by name.

    `terms` sets the rules of use that differ from the card's data, whatever the arguments are. It refuses nothing.
    """

    form: Parts[State]
    run: Callable[..., None]
    samples: Samples | None = None
    terms: Terms = _as_printed

    def usage(self, start: str) -> str:
        return f"{start} {self.form.signature.text}".strip().replace("OTHER", "PLAYER").replace("SIDE", "PLAYER")

    def details(self, state: State, player: Player) -> Iterable[str]:
        """For `moves`: the `samples`, or else the shortest form with each option, and the least of a number."""
        if self.samples:
            return self.samples(state, player)
        words = self.form.signature.text.partition("[")[0].split()
        return map(" ".join, self._filled(words, Cursor(state, player.name)))

    def _filled(self, words: list[str], at: At) -> Iterator[list[str]]:
        if not words:
            yield []
        elif words[0].islower():
            yield from ([words[0], *rest] for rest in self._filled(words[1:], at))
        else:
            name = words[0].lower()
            slot = self.form.signature.slots[name]
            for text in _plain_options(slot, at):
                onward = replace(at, given={**at.given, name: slot.read(text, at.state)})
                yield from ([text, *rest] for rest in self._filled(words[1:], onward))


def _plain_options(slot: Slot[Any], at: At) -> Iterator[str]:
    for offer in (slot.narrowed or slot.options)(at):
        if isinstance(offer, str):
            yield offer
        elif isinstance(offer, Number):
            yield str(offer.least)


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
        self,
        name: str,
        signature: str = "",
        samples: Samples | None = None,
        /,
        *,
        terms: Terms = _as_printed,
        **slots: Slot[Any],
    ) -> Callable[[F], F]:
        """Declares one way to type `use NAME`. It gets the Use first, and calls its `begin`."""
        return adding(self.uses.setdefault(name, []), signature, slots, samples, terms)

    def claimed(self, name: str, signature: str, **slots: Slot[Any]) -> Callable[[F], F]:
        """Likewise, of `goal NAME`."""
        return adding(self.goals.setdefault(name, []), signature, slots)

    def special(self, name: str, *events: str) -> Callable[[Special], Special]:
        """Declares what the card's effect `special` does, on those events or else on its use."""

        def declare(run: Special) -> Special:
            self.specials |= {(name, event): run for event in events or ("use",)}
            return run

        return declare


def adding(
    declared: list[Procedure],
    signature: str,
    slots: dict[str, Slot[Any]],
    samples: Samples | None = None,
    terms: Terms = _as_printed,
) -> Callable[[F], F]:
    def declare(run: F) -> F:
        declared.append(Procedure(Parts(signature, **SLOTS | slots), run, samples, terms))
        return run

    return declare
