"""A referee for physical board games. Start with `Table`; docs/python-api.md is the manual."""

from typing import TYPE_CHECKING

from referee.errors import BadFile, Invalid, RefereeError, Refused
from referee.reply import Reply

if TYPE_CHECKING:
    from referee.moves.step import Option, Step, Typed
    from referee.sitting import Sitting
    from referee.table import Table

__version__ = "0.1.0"
__all__ = ["BadFile", "Invalid", "Option", "RefereeError", "Refused", "Reply", "Sitting", "Step", "Table", "Typed"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """These bring the whole engine with them, which a look-up should not wait for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from referee.moves.step import Option, Step, Typed
        from referee.sitting import Sitting
        from referee.table import Table

        return {it.__name__: it for it in (Option, Sitting, Step, Table, Typed)}[name]
