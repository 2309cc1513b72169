"""A referee for physical board games. Start with `Table`; docs/python-api.md is the manual."""

from referee.errors import BadFile, Invalid, RefereeError, Refused
from referee.reply import Reply
from referee.table import Table

__version__ = "0.1.0"
__all__ = ["BadFile", "Invalid", "RefereeError", "Refused", "Reply", "Table"]
