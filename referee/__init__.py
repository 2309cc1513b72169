"""A referee for physical board games. Start with `Table`; docs/python-api.md is the manual."""

from typing import TYPE_CHECKING

from referee.errors import BadFile, Invalid, RefereeError, Refused
from referee.reply import Reply

if TYPE_CHECKING:
    from referee.table import Table

__version__ = "0.1.0"
__all__ = ["BadFile", "Invalid", "RefereeError", "Refused", "Reply", "Table"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`Table` brings the whole engine with it, which a look-up should not wait for."""
        if name != "Table":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from referee.table import Table

        return Table
