"""What the referee answers."""

from typing import Any, Literal

from msgspec import Struct, to_builtins

from referee.blocks import Block, Line
from referee.direction import isolated
from referee.errors import BadFile, RefereeError, Refused
from referee.render.text import layout

Status = Literal["ok", "asks", "refused", "invalid"]


class Term(Struct, frozen=True):
    """One line of a sum, with the id of the rule behind it."""

    label: str
    amount: int | float
    rule: str


class Hit(Struct, frozen=True):
    """A rule entry that answers a question. `section` is the printed heading."""

    id: str
    title: str
    text: str
    section: str


class Reply(Struct, kw_only=True):
    """The answer to one line or command.

    A `secret` line must be kept out of any history. A `fleeting` reply holds a secret, and should not stay on a screen.
    With `bad_file`, the line was turned down because a file could not be read or written.
    """

    status: Status = "ok"
    blocks: list[Block] = []
    rule: str | None = None
    value: Any = None
    working: list[Term] | None = None
    hits: list[Hit] | None = None
    secret: bool = False
    fleeting: bool = False
    bad_file: bool = False

    @classmethod
    def turning_down(cls, error: RefereeError) -> "Reply":
        if isinstance(error, Refused):
            return cls(status="refused", rule=error.rule, blocks=[Line(f"{error} (rule {error.rule})", "error")])
        return cls(status="invalid", blocks=[Line(str(error), "error")], bad_file=isinstance(error, BadFile))

    @property
    def accepted(self) -> bool:
        return self.status in ("ok", "asks")

    @property
    def text(self) -> str:
        return isolated("\n".join(line.text for line in layout(self.blocks)))

    def as_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        extras = {"rule": self.rule, "working": self.working, "hits": self.hits}
        always = {"status": self.status, "text": self.text, "value": to_builtins(self.value)}
        always["blocks"] = to_builtins(self.blocks, enc_hook=str)  # text shows any cell by its str, too
        return always | {key: to_builtins(value) for key, value in extras.items() if value is not None}
