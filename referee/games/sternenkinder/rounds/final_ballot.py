"""Several sides have the points: the final ballot, and its economic and military endings."""

from collections.abc import Mapping
from typing import Any

from referee.engine.play import Play
from referee.engine.state import PLAYER, PLAYER_NAME
from referee.english import counted, joined, plural
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import votes
from referee.games.sternenkinder.bookkeeping.income import income, upkeep
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.games.sternenkinder.model.offers import players_not_in
from referee.games.sternenkinder.model.questions import TablesChoice
from referee.games.sternenkinder.model.state import Player, Stern
from referee.language.commands import Command
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number, Slot

FORTUNE = 135  # three gifts of 45
CONTEST = Name("contest", ("economy", "military"))
_VOTER = PLAYER.offering(lambda at: players_not_in(at, [player.name for player, _, _ in at.items]))
HANDS = ListOf(
    Phrase("PLAYER CONTEST N", lambda **hand: tuple(hand.values()), player=_VOTER, contest=CONTEST, n=Number()),
    counts=False,
)
NAMES = ListOf(PLAYER_NAME.offering(lambda at: players_not_in(at, at.items)), counts=False)


class _Ballot(TablesChoice[list[str]]):
    """`vote` gives the `contest`, and `choose` an outcome that the table has settled."""

    verbs = ("choose", "vote")
    contest = ""

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        return {"choose": self.slot, "vote": HANDS}

    def hear(self, play: Play[Any], command: Command) -> bool:
        if command.verb == "choose":
            return super().hear(play, command)
        hands, tally = HANDS.read(command.arguments, play.state), {"economy": 0, "military": 0}
        if len({player.name for player, _, _ in hands}) < len(hands):
            raise Invalid("Name each player once.")
        for player, contest, count in hands:
            has = votes(play.state, player).total
            play.require(count <= has, "final-ballot", f"{player.name} casts {plural(count, 'vote')}, and has {has}.")
            tally[contest] += count
        self.contest = "military" if tally["military"] > tally["economy"] else "economy"
        play.say(f"Economy {tally['economy']}, military {tally['military']}: the ending is {self.contest}.")
        return True

    def hint(self, play: Play[Any]) -> str:
        one, other, *_ = play.state.names
        return f"`vote {one} economy 3, {other} military 2`, or `choose PLAYER` for a winner settled at the table"


def break_tie(play: Stern, finalists: list[list[str]]) -> list[str]:
    """The winners."""
    state, names = play.state, [name for side in finalists for name in side]

    def among_them(chosen: list[str]) -> None:
        play.require({*chosen} <= {*names}, "final-ballot", f"Only {joined(names)} have the points.")

    held = ", ".join(f"{it.name} {votes(state, it).total}" for it in state.survivors)
    text = f"{joined(names)} have the points. Hold the final ballot, economy or military. Votes: {held}."
    chosen = play.ask(ballot := _Ballot(state.first, text, "final-ballot", NAMES, lambda: names, check=among_them))
    if ballot.contest == "economy":
        return _race(play, finalists)
    if ballot.contest == "military":
        for name in names:
            play.say(f"{name} brings {counted(state.player(name).units)}.")
        text = "Fight one battle with all of these, with `referee battle` or by hand. Who wins it?"
        chosen = play.ask(TablesChoice(state.first, text, "military-ending", NAMES, lambda: names, check=among_them))
    return [member for name in chosen or names for member in state.federation(state.player(name))]


def _race(play: Stern, finalists: list[list[str]]) -> list[str]:
    """Who first holds the fortune, adding one net income at a time. The accounts stay as they are."""
    state = play.state

    def net(player: Player) -> int:
        return sum(income(state, player, it).total - upkeep(state, player, it).total for it in RESOURCES)

    steps: dict[str, int] = {}
    for side in finalists:
        members = [state.player(name) for name in side]
        held, step = sum(sum(it.accounts.values()) for it in members), sum(map(net, members))
        needed = 0 if held >= FORTUNE else -((held - FORTUNE) // step) if step > 0 else None
        there = "never reaches" if needed is None else f"after {plural(needed, 'step')} has"
        play.say(f"{joined(side)}: {held}, {step:+} a step, {there} {FORTUNE}.")
        steps |= {name: needed for name in side if needed is not None}
    first = [name for name, needed in steps.items() if needed == min(steps.values())]
    return first or [name for side in finalists for name in side]
