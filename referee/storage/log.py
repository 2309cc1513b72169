"""The log as data. What `log` prints is made from it, and never read back."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Literal

from msgspec import Struct

MOST_TRACED = 30
Correction = Literal["", "open", "secret"]
CORRECTION_REMARKS: dict[Correction, str] = {"open": "a correction", "secret": "a correction of a secret"}


class LoggedCommand(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One command of an accepted line.

    `text` is its verb and arguments, secrets included. It is empty where there is nothing to play again. `player` is
    whose move, answer or value it was; empty for the table's. `speaker` is the name that was typed before it. `public`
    is what others may read in place of a `text` that holds a secret. `first_die` is the running number of its
    first die, where the state doesn't give it. A new name has the `player`'s `former` one.
    """

    text: str = ""
    player: str = ""
    speaker: str = ""
    public: str = ""
    forced: bool = False
    dice: tuple[str, ...] = ()
    overruled: tuple[str, ...] = ()
    correction: Correction = ""
    first_die: int | None = None
    former: str = ""

    def as_read_by(self, reader: str | None) -> str:
        is_own = reader == self.player and self.text
        text = self.text if is_own else self.public or self.text
        return f"force {text}" if self.forced else text

    def remarks(self) -> Iterator[str]:
        yield from (f"overruled {rule}" for rule in self.overruled)
        if self.dice:
            yield f"rolled {' '.join(self.dice)}"
        if self.correction:
            yield CORRECTION_REMARKS[self.correction]


class Mending(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What takes an `amend`, `insert` or `strike` back: the other `entries` from line `first` on, and the `patch` to
    the position that they lead to, with its `track`. Once it is `taken_back`, they are the mended ones."""

    first: int
    entries: tuple["LogEntry", ...]
    patch: str
    track: str
    taken_back: bool = False


class LogEntry(Struct, frozen=True, cache_hash=True, dict=True, kw_only=True, omit_defaults=True):
    """An accepted line, and the patch that takes it back (or, once undone, repeats it).

    `who` spoke first, or had to act. `seat` is the player whose seat sent it; empty for the host. A line from format 1
    has no `time`, and keeps its `wording` if its commands would be worded differently. A line that changed the
    `track` has the one at the patch's other end.

    `remark` says how the line was mended, or what it mended. An undone line may have gone `across_turns`; the next
    line that is played then keeps its wording among those `undone_before`.
    """

    round: int
    who: str
    commands: tuple[LoggedCommand, ...]
    patch: str
    time: datetime | None = None
    seat: str = ""
    wording: str = ""
    track: str = ""
    remark: str = ""
    mending: Mending | None = None
    across_turns: bool = False
    undone_before: tuple[str, ...] = ()

    @cached_property
    def line(self) -> str:
        """As everybody may read it."""
        return self.as_read_by(None)

    def as_read_by(self, reader: str | None) -> str:
        """With that player's own secrets."""
        if self.wording:
            return self.wording
        own = dict.fromkeys(remark for command in self.commands for remark in command.remarks())
        remarks = ", ".join(filter(None, [*own, self.remark]))
        line = f"round {self.round}, {self.who}: {self.moves(reader)}"
        return f"{line} [{remarks}]" if remarks else line

    def moves(self, reader: str | None = None) -> str:
        """The commands alone."""
        later = (f"{it.speaker}: {it.as_read_by(reader)}".removeprefix(": ") for it in self.commands[1:])
        return "; ".join([self.commands[0].as_read_by(reader), *later])

    @property
    def holds_a_secret(self) -> bool:
        return any(command.public and command.text for command in self.commands)

    @property
    def corrects_a_secret(self) -> bool:
        return any(command.correction == "secret" for command in self.commands)

    def belongs_to(self, player: str) -> bool:
        """Whether their seat sent it, or the host typed it for them without correcting or overruling anything."""
        if self.seat:
            return self.seat == player
        return all(it.player == player and not it.forced and not it.correction for it in self.commands)


def names_through(log: Sequence[LogEntry], player: str | None) -> list[str | None]:
    """What the player who has that name now was called as each line began."""
    names = []
    for entry in reversed(log):
        for command in reversed(entry.commands):
            player = command.former if command.former and command.player == player else player
        names.append(player)
    return names[::-1]


def traces(undone: Sequence[LogEntry]) -> tuple[str, ...]:
    """The lines that were taken back across turns, in the order in which they were played."""
    found = (
        it for entry in reversed(undone) for it in (*entry.undone_before, *([entry.line] if entry.across_turns else []))
    )
    return tuple(found)[:MOST_TRACED]
