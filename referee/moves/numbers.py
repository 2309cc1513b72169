"""Finding the legal numbers for an argument without trying them all."""

from collections.abc import Callable
from typing import Any

from referee.language.slots import LARGEST_NUMBER, Number
from referee.moves.lookahead import small_numbers


def legal_numbers(wanted: Number[Any], is_legal: Callable[[int], bool]) -> tuple[list[int], tuple[int, int]]:
    """Those to list, and the least and the most of all.

    The small ones are each tried. Beyond them, the legal numbers are taken to run on without a gap.
    """
    tried = small_numbers(wanted)
    legal = sorted(filter(is_legal, tried))
    if not legal and wanted.most < LARGEST_NUMBER and is_legal(wanted.most):
        legal = tried = [wanted.most]
    if not legal:
        return [], (0, 0)
    least = _furthest(legal[0], wanted.least, is_legal) if legal[0] == min(tried) else legal[0]
    most = _furthest(legal[-1], wanted.most, is_legal) if legal[-1] == max(tried) else legal[-1]
    ends = [number for number in (least, most) if abs(number) < LARGEST_NUMBER]
    return sorted({*legal, *ends}), (least, most)


def _furthest(legal: int, bound: int, is_legal: Callable[[int], bool]) -> int:
    """The last legal number on the way from a legal one to the bound."""
    if legal == bound or is_legal(bound):
        return bound
    direction, stride = (1 if bound > legal else -1), 1
    while abs(bound - legal) > 1:
        trial = legal + direction * min(stride, abs(bound - legal) // 2)
        if is_legal(trial):
            legal, stride = trial, 2 * stride
        else:
            bound = trial
    return legal
