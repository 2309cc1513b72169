"""Options, cards and link maps as lines and grids, for where there is only text."""

from collections.abc import Iterable, Iterator, Sequence

from referee.blocks import Bars, Block, Cards, Drawing, Grid, HexMap, Line, LinkMap, Options, Piece, Report, System
from referee.render import cells

GAP = 2  # before each column of a grid

TextBlock = Line | Grid | Bars | Drawing | HexMap


def worded(blocks: Iterable[Block], width: int) -> Iterator[TextBlock]:
    """The blocks as the fewer kinds that text has a shape for."""
    for block in blocks:
        match block:
            case Report():
                yield Line(block.text)
            case Options():
                yield _in_columns(block, width)
            case Cards():
                yield from _listed(block) if block.as_text is None else block.as_text
            case LinkMap():
                yield by_system(block)
            case _:
                yield block


def _in_columns(block: Options, width: int) -> Grid:
    labels = [f"{it.number}) {it.label}" for it in block.options]
    columns = max(1, (width - 2 * GAP) // (max(map(cells.width, labels), default=0) + GAP))
    padded = labels + [""] * columns
    return Grid([padded[first : first + columns] for first in range(0, len(labels), columns)])


def _listed(block: Cards) -> list[Line | Grid]:
    rows: list[tuple[str | int, str, str]] = [
        ("" if it.cost is None else it.cost, it.name if it.count == 1 else f"{it.count} {it.name}", it.effect)
        for it in block.cards
    ]
    if block.unknown:
        rows.append(("", f"{block.unknown} unknown", ""))
    return [Line(block.title, "heading"), Grid(rows)]


def by_system(board: LinkMap) -> Grid:
    rows = []
    for system in board.systems:
        links, *others = contents(board, system)
        rows += [(system.name, links), *(("", text) for text in others)]
    return Grid(rows, ("System", "Links with their distance, planets and fleets"))


def contents(board: LinkMap, system: System) -> list[str]:
    """A system's links, then each planet, then each player's ships."""
    links = [
        f"{far} {link.distance}"
        for link in board.links
        for near, far in (link.ends, link.ends[::-1])
        if near == system.name
    ]
    return [
        f"↔ {', '.join(links) or 'no links'}",
        *(f"{it.owner}'s {it.name}: {it.text}" for it in system.planets),
        *(f"{owner}'s ships: {', '.join(map(_with_damage, ships))}" for owner, ships in by_owner(system.ships).items()),
    ]


def by_owner(pieces: Sequence[Piece]) -> dict[str, list[Piece]]:
    return {owner: [it for it in pieces if it.owner == owner] for owner in dict.fromkeys(it.owner for it in pieces)}


def _with_damage(piece: Piece) -> str:
    return f"{piece.name} ({piece.damage} damage)" if piece.damage else piece.name
