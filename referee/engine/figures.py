"""The earlier name of `differences`, which added games may use."""

from referee.engine.differences import differences, unlike
from referee.engine.older_secrecy import Concealed

__all__ = ["Concealed", "differences", "unlike"]
