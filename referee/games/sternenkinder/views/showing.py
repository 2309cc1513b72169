"""What `show` can show of a whole game."""

from referee.blocks import Block
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.views import book, cards, galaxy, sheets


def things(state: State) -> list[str]:
    return [
        *state.names,
        "map",
        "galaxy",
        "cards",
        "effects",
        "icons",
        "powers",
        "tree",
        "shipyard",
        "displays",
        *state.tiles,
    ]


def show(state: State, thing: str | None) -> list[Block]:
    """One of `things`, or the whole table."""
    match thing:
        case None:
            return sheets.overview(state)
        case _ if thing in state.names:
            return sheets.sheet(state, state.player(thing))
        case "map" | "galaxy":
            return galaxy.galaxy_map(state)
        case "cards":
            return cards.cards(state)
        case "tree":
            return book.technology_tree(state)
        case "shipyard":
            return book.shipyard(state)
        case "displays":
            return book.displays(state)
        case "effects":
            return cards.vocabulary()
        case "icons":
            return cards.icons(state)
        case "powers":
            from referee.games.sternenkinder.powers.outlook import overview

            return overview(state)
        case _:
            return galaxy.system_card(state, thing)
