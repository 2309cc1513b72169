"""The earlier name of `differences`, which added games may use."""

from referee.engine.differences import Concealed, differences, unlike

__all__ = ["Concealed", "differences", "unlike"]
