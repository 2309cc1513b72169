"""What the table sees of a ledger."""

from referee.blocks import Block, Grid, Line
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.bookkeeping.income import net
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, spelt
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.views import status as views


def introduction(state: State) -> list[Block]:
    homes = ", ".join(f"{player.name} {player.home}" for player in state.players)
    speaking = (
        f" A line is {state.first}'s unless it starts like `{state.names[-1]}:`." if len(state.players) > 1 else ""
    )
    return [
        Line(f"Only the accounts are kept, and round 1's income is already paid.{speaking}"),
        Line(f"Planets go by numbers, which are no places on your map. The homeworlds: {homes}."),
        Grid(
            [
                ("build food; buy corvette", "at home, unless you add a planet's number"),
                ("colonize 2 food, awe", "when a colony ship reaches a planet with that yield"),
                ("annex food level 2; add 2 k1", "for nothing, as when you join a game under way"),
                ("gain 2 awe; pay 1 food", "for cards, and all else that happens on the board"),
            ]
        ),
    ]


def standing(state: State) -> str:
    if state.winners:
        return views.standing(state)
    following = "pays the next income" if state.phase == "politics" else "closes the round"
    purses = "".join(f"\n{player.name}: {views.purse(player)}." for player in state.players)
    return f"Round {state.round}, {state.phase}. `end` {following}.{purses}"


def outlook(state: State) -> list[Block]:
    return [Line("Also: tech NAME PRICE, colonize, annex, abandon, add, lose, gain, pay, finish.", "tip")]


def overview(state: State) -> list[Block]:
    rows: list[tuple[str | int, ...]] = [
        (
            player.name,
            points(state, player).total,
            *(f"{player.accounts[it]} ({net(state, player, it):+})" for it in RESOURCES),
            *(left(state, player, pool).total for pool in CAPACITIES),
        )
        for player in state.players
    ]
    return [
        Line(standing(state).partition("\n")[0], "heading"),
        Grid(rows, ("", "VP", *map(spelt, RESOURCES), *CAPACITIES)),
        Line("In brackets: the next income, less upkeep. Also `show PLAYER`, `show cards`.", "tip"),
    ]
