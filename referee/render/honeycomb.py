"""A hex map drawn in characters."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from referee.blocks import Colour, Hex, HexMap, Line
from referee.render import cells

# The cells inside a hex. They are as many as there is room for.
NARROWEST_TERRITORY_HEX, WIDEST_TERRITORY_HEX = 6, 7
NARROWEST_TACTICAL_HEX, WIDEST_TACTICAL_HEX = 5, 10
OWNER_CELLS = 4
SIGNS = "= route, ! blockade."


class Stroke(NamedTuple):
    """A part of a line, in the colour of the player whose things it names."""

    text: str
    colour: Colour | None = None


def drawn(board: HexMap, width: int) -> list[list[Stroke]]:
    """The lines of the map. One that is too wide is drawn in strips, from west to east."""
    if not board.hexes:
        return []
    west, east = min(it.q for it in board.hexes), max(it.q for it in board.hexes)
    room = width - 1  # each column has its left side, and the last one its right side too
    size = _territory_size(board, width)
    if board.tactical:
        size = max(NARROWEST_TACTICAL_HEX, min(WIDEST_TACTICAL_HEX, room // (east - west + 1) - 1))
    across = max(1, room // (size + 1))
    strips = ([it for it in board.hexes if 0 <= it.q - start < across] for start in range(west, east + 1, across))
    return [line for strip in strips if strip for line in ([], *_strip(board, strip, size))][1:]


def _territory_size(board: HexMap, width: int) -> int:
    columns = max(it.q for it in board.hexes) - min(it.q for it in board.hexes) + 1
    return max(NARROWEST_TERRITORY_HEX, min(WIDEST_TERRITORY_HEX, (width - 1) // columns - 1))


def key(board: HexMap, width: int) -> list[Line]:
    """What the signs on the map mean, and the pieces that have no room in their hexes."""
    if board.tactical or not board.hexes:
        return [Line(board.note, "quiet")] if board.note else []
    size, letters = _territory_size(board, width), _initials(board)
    present = {piece.owner for it in board.hexes for piece in it.pieces}
    whose = ", ".join(f"{letter} {name}" for name, letter in letters.items() if name in present)
    signs = [f"{SIGNS} Below: owner and level. {board.note}".strip(), whose and f"Pieces: {whose}."]
    crowded = [
        f"{it.name} {_in_full(board, it)}"
        for it in board.hexes
        if not _label(board, it, size).endswith(_in_full(board, it))
    ]
    return [*(Line(text, "quiet") for text in signs if text), *([Line("; ".join(crowded))] if crowded else [])]


def _strip(board: HexMap, hexes: Sequence[Hex], size: int) -> Iterator[list[Stroke]]:
    """A hex takes two lines: its label, and a caption on its lower edge, which is the upper edge of the next."""
    west, top = min(it.q for it in hexes), min(2 * it.r + it.q for it in hexes)
    canvas: dict[int, dict[int, Stroke]] = {}
    for it in hexes:
        x, y = (it.q - west) * (size + 1), 2 * it.r + it.q - top
        label, caption = _tactical(board, it, size) if board.tactical else _territory(board, it, size)
        canvas.setdefault(y, {}).setdefault(x + 1, Stroke("_" * size))
        for down, (before, after), inside, fill in ((1, "/\\", label, " "), (2, "\\/", caption, "_")):
            inside = inside._replace(text=cells.centred(inside.text, size, fill))
            canvas.setdefault(y + down, {}).update({x: Stroke(before), x + 1: inside, x + size + 1: Stroke(after)})
    for y in range(max(canvas) + 1):
        line, reached = [], 0
        for x, stroke in sorted(canvas.get(y, {}).items()):
            line += [Stroke(" " * (x - reached)), stroke]
            reached = x + cells.width(stroke.text)
        yield line


def _initials(board: HexMap) -> dict[str, str]:
    """For each owner, the first letter of the name that no earlier one has taken."""
    names = dict.fromkeys(
        [*(it.name for it in board.owners), *(piece.owner for it in board.hexes for piece in it.pieces)]
    )
    letters: dict[str, str] = {}
    for name in names:
        fitting = (it for it in name.upper() + ascii_uppercase if it.isalpha() and cells.width(it) == 1)
        letters[name] = next(it for it in fitting if it not in letters.values())
    return letters


def _in_full(board: HexMap, it: Hex) -> str:
    """`Ar1 Bf2`."""
    letters = _initials(board) if it.pieces else {}
    return " ".join(letters[piece.owner] + piece.name for piece in it.pieces)


def _label(board: HexMap, it: Hex, size: int) -> str:
    """Its name and signs, and as much of its pieces as fits: `Ar1`, or their kinds as in `Arf`, or their owners."""
    name = it.name + ("=" if it.route else "") + ("!" if it.blockade else "")
    if not it.pieces:
        return name
    letters, kinds = _initials(board), dict[str, str]()
    for piece in it.pieces:
        kinds[letters[piece.owner]] = kinds.get(letters[piece.owner], "") + piece.name[0]
    tags = (_in_full(board, it), "".join(map("".join, kinds.items())), "".join(kinds), "*")
    labels = (name + gap + tag for tag in tags for gap in (" ", ""))
    return next((label for label in labels if cells.width(label) <= size), name)


def _territory(board: HexMap, it: Hex, size: int) -> tuple[Stroke, Stroke]:
    present = {piece.owner for piece in it.pieces}
    label = Stroke(_label(board, it, size), _colour(board, present.pop()) if len(present) == 1 else None)
    if it.owner is None:
        return label, Stroke(it.caption or it.terrain)
    return label, Stroke(f"{_short_name(board, it.owner)} {it.level}", _colour(board, it.owner))


def _short_name(board: HexMap, name: str) -> str:
    """The seat's number, where two names begin alike."""
    names, start = [it.name for it in board.owners], cells.cut(name, OWNER_CELLS)
    alike = [other for other in names if cells.cut(other, OWNER_CELLS) == start]
    return f"#{names.index(name) + 1}" if name in alike and len(alike) > 1 else start


def _tactical(board: HexMap, it: Hex, size: int) -> tuple[Stroke, Stroke]:
    """A hex shows its piece, or else its marker. Under a piece, the marker or else its kind follows the hex's name."""
    marker = f"*{it.objective}" if it.objective else it.caption or it.terrain
    if not it.pieces:
        return Stroke(marker, _colour(board, it.owner)), Stroke(it.name)
    piece = it.pieces[-1]
    label = f"{piece.name} {piece.facing or ''}".rstrip()
    if cells.width(label) > size:
        label = re.sub("^(.)[a-z]+(?=[0-9])", r"\1", label)  # `blue12 n` becomes `b12 n`
    return Stroke(label, _colour(board, piece.owner)), Stroke(f"{it.name} {marker or piece.kind}")


def _colour(board: HexMap, name: str | None) -> Colour | None:
    return next((it.colour for it in board.owners if it.name == name), None)
