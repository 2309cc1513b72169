"""`show tree`, `show shipyard` and `show displays`: the reference book as entered, and the cards that lie face up."""

from referee.blocks import Block, Grid, Line
from referee.english import counted, joined
from referee.games.sternenkinder.cards.pages import key_rows
from referee.games.sternenkinder.data.tables import AREAS, worded
from referee.games.sternenkinder.effects.research import available, held_in
from referee.games.sternenkinder.model.book import area_of, area_size, entry, own_equipment, slot_kind, tree
from referee.games.sternenkinder.model.state import State


def _price(state: State, line: str) -> str:
    return worded(state.prices[line]) if line in state.prices else "?"


def _how_to_enter() -> list[Block]:
    return [
        Line("define NAME = KEY VALUE, ...", "heading"),
        Grid(list(key_rows())),
        Line("`keep NAME template` writes a file with every printed name, to fill in at leisure.", "tip"),
    ]


def _who(state: State, name: str) -> str:
    holders = [it.name for it in state.players if name in it.techs]
    able = [it.name for it in state.players if name in available(state, it)]
    opening = "all" if len(able) + len(holders) == len(state.players) else ", ".join(able)
    return "; ".join(filter(None, [", ".join(holders), f"open to {opening}" if able else ""])) or "locked"


def technology_tree(state: State) -> list[Block]:
    if not tree(state):
        return [Line("No technology has been entered yet."), *_how_to_enter()]
    blocks: list[Block] = []
    for area in (*AREAS, ""):
        rows = [
            (
                name,
                _price(state, f"tech {name}").removesuffix(" research"),
                entry(state, name, "requires"),
                entry(state, name, "unlocks"),
                _who(state, name),
            )
            for name in sorted(tree(state))
            if area_of(state, name) == area
        ]
        if rows:
            size = area_size(state, area)
            progress = ", ".join(f"{it.name} {held_in(state, it, area)}" for it in state.players)
            blocks.append(
                Line(f"{area.capitalize() or 'No area yet'}" + (f": {progress} of {size}" if size else ""), "heading")
            )
            blocks.append(Grid(rows, ("", "price", "requires", "unlocks", "held by")))
    return blocks


def shipyard(state: State) -> list[Block]:
    equipment = [
        (
            name,
            _price(state, f"equip {name}"),
            f"{entry(state, name, 'size') or '?'} {slot_kind(state, name)}",
            entry(state, name, "gives"),
        )
        for name in sorted(own_equipment(state))
    ]
    rows = [(name, page["slots"]) for name, page in sorted(state.book.items()) if "slots" in page]
    rows += [(it.name, f"advanced: {joined(it.advanced)}") for it in state.players if it.advanced]
    if not (equipment or rows):
        return [Line("No equipment or slots have been entered yet."), *_how_to_enter()]
    grids = [Grid(equipment, ("", "price", "slot", "gives")), Grid(rows)]
    return [*(grid for grid in grids if grid.rows), Line("`peek PLAYER.blueprint.HULL` shows what is fitted.", "tip")]


def face_up(state: State) -> dict[str, list[str]]:
    cards = state.cards
    return {
        "black market": cards.market,
        "counselor display": cards.counselors,
        "announced laws": [f"{law.name} ({law.proposer})" for law in cards.announced],
        "failed laws": cards.failed_laws,
        "events for all": cards.events,
        "missions": [it.name + (f" (cubes: {counted(it.cubes)})" if it.cubes else "") for it in cards.missions],
    }


def displays(state: State) -> list[Block]:
    rows = [(label, ", ".join(names)) for label, names in face_up(state).items() if names]
    tip = Line("`market`, `counselor draw`, `card NAME for all` and `mission` lay cards out.", "tip")
    return [Grid(rows) if rows else Line("The referee knows of no card that lies face up."), tip]
