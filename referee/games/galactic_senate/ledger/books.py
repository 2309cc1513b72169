"""The state of a ledger: the game's own, with the map shrunk to one system and all actions in one phase."""

from referee.engine.restoring import insist_saved
from referee.games.galactic_senate import restoring
from referee.games.galactic_senate.model.state import ACTIONS, EVERYWHERE, Action, Phase, State

SPENDING = "spending"
STAGES: dict[str, Phase] = {
    "setup": "setup",
    "civilian": "civilian",
    "provisions": "provisions",
    SPENDING: "production",
    "over": "over",
}


class Books(State, kw_only=True):
    """All empires spend at once, so each has its own open production and research."""

    producing: list[Action] = []
    researching: list[Action] = []

    def called(self, phase: str) -> str:
        return SPENDING if phase in (*ACTIONS, "achievements") else phase

    def action_of(self, name: str, kind: str) -> Action | None:
        """The other kinds count no points, so each line is an action by itself."""
        counted = {"production": self.producing, "research": self.researching}.get(kind, [Action(name)])
        return next((action for action in counted if action.player == name), None)

    def how_to_open(self, name: str, kind: str) -> str:
        stock, verb = ("LP", "produce") if kind == "production" else ("RP", "study")
        return f"{name} must first count this round's {stock}: `{name}: {verb}`."


def books_of(state: State) -> Books:
    """The rules are written for any state, and a ledger's is always its books."""
    assert isinstance(state, Books)
    return state


def restore(state: State) -> None:
    books = books_of(state)
    insist_saved(books.systems == [EVERYWHERE], "systems", f'a ledger has only the system "{EVERYWHERE}"')
    insist_saved(books.phase in STAGES.values(), "phase", f'a ledger has no phase "{books.phase}"')
    insist_saved(
        not (books.action or books.actions or books.battle), "action", "a ledger has no flipped chit and no battle"
    )
    restoring.restore(books)
    for key, actions in (("producing", books.producing), ("researching", books.researching)):
        for index, action in enumerate(actions):
            restoring.restore_action(books, action, f"{key}[{index}]")
        for name in books.names:
            insist_saved(sum(it.player == name for it in actions) < 2, key, f"{name} is there twice")
