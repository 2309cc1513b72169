"""The players' figures at one moment, as far as everybody may know them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from referee.blocks import Block, Cards, Line
from referee.engine.game import Game
from referee.engine.main_figures import main_paths
from referee.engine.paths import Found, find, plain
from referee.engine.visibility import EVERYONE, ONLOOKER
from referee.english import as_label, shown
from referee.errors import Invalid
from referee.rules.scoring import main_counter, scores_of

SECRET = "secret"


class Stand(Struct, frozen=True):
    """The game at some moment. Once it `is_over`, then or later, no figure is secret."""

    game: Game[Any]
    state: Any
    is_over: bool

    def hides(self, found: Found) -> bool:
        return not self.is_over and found.seen_by(self.state) != EVERYONE

    def paths(self, seat: int, fields: Sequence[str]) -> list[Found]:
        """Empty unless this form of the game has them all."""
        with suppress(Invalid, IndexError):
            return [find(self.game.paths, f"{self.state.names[seat]}.{it}", self.state) for it in fields]
        return []

    def total(self, paths: Sequence[Found]) -> int | None:
        """None if it is secret, or needs a figure that had not been given."""
        values = [None if self.hides(it) else plain(it.read(self.state)) for it in paths]
        numbers = [it for it in values if isinstance(it, int)]
        return sum(numbers) if values and numbers == values else None

    @property
    def score(self) -> tuple[str, list[str]]:
        """Its label, and the fields of a player that add up to it. A game of battles alone has none."""
        game, main = self.game, self.game.main_figures(self.state)
        if game.track != "score" and main is not None:
            own = [(label, [it.removeprefix("PLAYER.")]) for it, label in main.items() if it.startswith("PLAYER.")]
            return own[0] if own else ("", [])
        fields = self.ranked
        return as_label(fields[0]) if len(fields) == 1 else "Score", fields

    @property
    def ranked(self) -> list[str]:
        return scores_of(self.game.id).ranking[0] if main_counter(self.game.id) else []

    def figures(self, seat: int) -> dict[str, int | str]:
        """By label, the score first."""
        label, fields = self.score
        listed = {label: self.paths(seat, fields)} if len(fields) > 1 else {}
        for label, found in main_paths(self.game, self.state, self.state.names[seat]):
            if found.named:
                listed[label] = [found]
        return {label: self._figure(paths) for label, paths in listed.items() if paths}

    def _figure(self, paths: list[Found]) -> int | str:
        if any(map(self.hides, paths)):
            return SECRET
        total = self.total(paths)
        return shown(plain(paths[0].read(self.state))) if total is None else total

    def view(self, thing: str | None = None) -> list[Block]:
        """Nobody types at a report."""
        blocks = self.game.show_to(self.state, thing, ONLOOKER)
        return [block for block in blocks if not (isinstance(block, Line) and block.tone in ("tip", "hint"))]

    def board(self, thing: str) -> list[Block]:
        """The map, or for a game without one, the cards on the table."""
        things = list(self.game.things(self.state))
        if drawn := next((it for it in (thing, "map") if it in things), None):
            return self.view(drawn)
        return [block for block in self.view() if isinstance(block, Cards) and block.cards]
