"""The log as data. What `log` prints is made from it, and never read back."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Literal

from msgspec import Struct

Correction = Literal["", "open", "secret"]
CORRECTION_REMARKS: dict[Correction, str] = {"open": "a correction", "secret": "a correction of a secret"}


class LoggedCommand(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One command of an accepted line.

    `text` is its verb and arguments, secrets included. It is empty where there is nothing to play again. `player` is
    whose move, answer or value it was; empty for the table's. `speaker` is the name that was typed before it. `public`
    is what others may read in place of a `text` that holds a secret.
    """

    text: str = ""
    player: str = ""
    speaker: str = ""
    public: str = ""
    forced: bool = False
    dice: tuple[str, ...] = ()
    overruled: tuple[str, ...] = ()
    correction: Correction = ""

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


class LogEntry(Struct, frozen=True, cache_hash=True, dict=True, kw_only=True):
    """An accepted line, and the patch that takes it back (or, once undone, repeats it).

    `who` spoke first, or had to act. `seat` is the player whose seat sent it; empty for the host. A line from format 1
    has no `time`, and keeps its `wording` if its commands would be worded differently.
    """

    round: int
    who: str
    commands: tuple[LoggedCommand, ...]
    patch: str
    time: datetime | None = None
    seat: str = ""
    wording: str = ""

    @cached_property
    def line(self) -> str:
        """As everybody may read it."""
        return self.as_read_by(None)

    def as_read_by(self, reader: str | None) -> str:
        """With that player's own secrets."""
        if self.wording:
            return self.wording
        texts = [self.commands[0].as_read_by(reader)]
        texts += [f"{it.speaker}: {it.as_read_by(reader)}".removeprefix(": ") for it in self.commands[1:]]
        remarks = ", ".join(dict.fromkeys(remark for command in self.commands for remark in command.remarks()))
        line = f"round {self.round}, {self.who}: {'; '.join(texts)}"
        return f"{line} [{remarks}]" if remarks else line

    @property
    def corrects_a_secret(self) -> bool:
        return any(command.correction == "secret" for command in self.commands)

    def belongs_to(self, player: str) -> bool:
        """Whether their seat sent it, or the host typed it for them without correcting or overruling anything."""
        if self.seat:
            return self.seat == player
        return all(it.player == player and not it.forced and not it.correction for it in self.commands)
