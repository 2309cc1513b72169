"""What to lay out on the table, and how a turn is typed."""

from referee.blocks import Block, Line
from referee.games.tiny_epic_galaxies.state import State


def introduction(state: State) -> list[Block]:
    who = state.soloist.name if state.is_solo else "Each of you"
    return [
        Line(f"{who}: take a home galaxy and put 2 ships on it. Mark level 1, 2 energy and 1 culture.", "hands"),
        Line(f"Shuffle the planets, and lay {state.row_size} face up.", "hands"),
        *_of_the_edition(state),
        Line("Say what you did: I rolled move, move, energy and colony; I orbit Maia"),
        Line("A whole turn, in short: m d d co; o maia; d; up; end", "tip"),
        Line(_following(state)),
    ]


def _of_the_edition(state: State) -> list[Block]:
    if state.is_solo:
        return [Line("Turn another mat to its Rogue Galaxy: 4 ships at home, level 1, no energy or culture.", "hands")]
    if state.is_retail:
        fewer = " First take out the six that compare players (most, fewest)." if len(state.players) == 2 else ""
        entering = f"{state.names[0].lower()}: mission NAME"
        return [
            Line(f"Deal two secret missions each, and keep one face down.{fewer}", "hands"),
            Line(f"The referee asks for them at the end, unless `{entering}` has told it in secret."),
            Line(f"The youngest starts; here that is {state.names[0]}. Ships at home yield energy."),
        ]
    if state.options.home_energy:
        return [Line("Ships at home yield energy in this game (home-energy).")]
    return [
        Line(
            "Ships at home yield no energy in this edition. If your home cards show the energy icon, type "
            "`set home-energy yes`; if your box has secret missions too, `set edition retail`."
        )
    ]


def _following(state: State) -> str:
    if state.is_solo:
        return "For the Rogue, type each die as you roll it (`dice m`), then `end`. `follow` follows its last die."
    return f"To follow a die, say `{state.names[1]} follows`, or `{state.names[1]} follows and lands on Jakks`."
