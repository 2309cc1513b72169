"""What a game shows and tells the table, and what it keeps to itself. Nothing here changes a state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from referee.blocks import Block, Card
from referee.engine.older_secrecy import Redacting
from referee.engine.state import S, Seat
from referee.engine.visibility import Guarded
from referee.lookup.entries import RuleEntry

if TYPE_CHECKING:
    from referee.engine.story import Storyteller

Figure = int | str | list[str] | Guarded[int]


class Presentation(ABC, Redacting[S]):
    """The half of `Game` that words things."""

    @abstractmethod
    def introduce(self, state: S) -> list[Block]:
        """What to lay out on the table, and how a turn is typed."""

    @abstractmethod
    def scores(self, state: S) -> str:
        """The public standings, short enough for a status bar."""

    @abstractmethod
    def standing(self, state: S) -> str:
        """The line that closes a reply: who is next and with what, or who has won. It may be empty in the setup."""

    @abstractmethod
    def figures(self, state: S) -> dict[str, Figure]:
        """All that is public on the table, by label. `check`, `set` and `undo` say how these differ."""

    @abstractmethod
    def things(self, state: S) -> Iterable[str]:
        """What `show` can show beside the table itself."""

    @abstractmethod
    def show(self, state: S, thing: str | None) -> list[Block]:
        """One of `things`, or the whole table. Nothing secret."""

    def show_to(self, state: S, thing: str | None, viewer: str | None) -> list[Block]:
        """For a game whose `show` holds what is seen by OWNER_AND_HOST: the same, as that seat may see it."""
        return self.show(state, thing)

    def storyteller(self) -> "Storyteller[S] | None":
        """A fresh one, for a game that tells its story in the report better than the core can."""
        return None

    def entries(self) -> list[RuleEntry]:
        """Rule entries made from the game's data, beside those written in its `rules` folder."""
        return []

    def annex(self) -> list[RuleEntry]:
        """The same beside an `annex` folder, whose entries answer only to the phrases in their `asks`."""
        return []

    def variants_in_use(self, state: S) -> Sequence[str]:
        """Which sets, editions and formats of its `variants.toml` are on the table, for look-ups."""
        return ()

    def shorter_scores(self, state: S) -> Iterable[str]:
        """Ever shorter forms of `scores`, for a status bar that has no room for them."""
        return ()

    def advice(self, state: S) -> Sequence[str | Guarded[str]]:
        """What the table would be sorry to miss, such as a lethal attack. Each is said once, when it becomes true."""
        return []

    def guide(self, state: S) -> str:
        """What a page says of the step at hand, where its buttons leave that unclear."""
        return ""

    def chances(self, state: S, player: str, sides: Sequence[str]) -> list[Block]:
        """Answers "what are my chances" in a fight. `sides` are the words around an "against", if there is one."""
        return []

    def hopes(self, state: S) -> Sequence[str]:
        """What a question about the odds of a draw or a roll may name, such as cards, faces and `dice`."""
        return ()

    def chance_of(self, state: S, player: str, hoped: Mapping[str, int | None]) -> list[Block]:
        """Answers such a question. `hoped` has the `hopes` that it names, each with its number if one is said."""
        return []

    def describe(self, state: S, name: str) -> str:
        """What completion shows beside a name that the table has defined; empty for any other."""
        return ""

    def card_for(self, card: Card, verb: str) -> Card:
        """What of a card matters on a button of that verb."""
        return card

    def outlook(self, state: S) -> list[Block]:
        """What `moves` adds to its list while no question is open, such as where each move leads."""
        return []

    def main_verbs(self, state: S) -> Sequence[str]:
        """For a game with too many verbs for one screen: the words that `help` explains now, most wanted first."""
        return ()

    def main_figures(self, state: S) -> Mapping[str, str] | None:
        """For the top of a player's page: labels by path pattern, the score first. None leaves it to the core."""
        return None

    def counting(self, pattern: str) -> tuple[str, str]:
        """For a main figure that players count by hand: the lines that add one and take one away."""
        return "", ""

    def shortcuts(self, state: S, player: str, /) -> Iterable[str] | None:
        """Whole lines that get a button each if legal, the likeliest first. None takes the verbs' candidates."""
        return None

    def seldom_verbs(self, state: S, player: str) -> Sequence[str]:
        """Those that a page keeps apart from the everyday moves, as it does all that are not `main_verbs`."""
        return ("define", "finish", "concede")

    def owner(self, state: S, named: Sequence[Any]) -> str | None:
        """Whose value a path is, given the things that it names. That player's seat may correct it, and see it."""
        return next((thing.name for thing in named if isinstance(thing, Seat)), None)
