"""Each player's points, with their working."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from referee.blocks import Owner, owners
from referee.engine.sentences import Sentence
from referee.engine.story import Scene, Storyteller
from referee.engine.sums import Sum
from referee.reply import Term
from referee.report.standings import Stand

MOST_CHANGES = 12  # more are added up by round


class Points(Struct, frozen=True):
    """While the `total` is secret it is None, and the `terms` are those that lie in the open."""

    owner: Owner
    total: int | None
    terms: list[Term]
    has_won: bool
    has_left: bool


class ScoreKeeper:
    """Notes what changed a score that is a plain number."""

    def __init__(self, now: Stand) -> None:
        fields, self._now = now.score[1], now
        paths = now.paths(0, fields)
        self._fields = [] if any(isinstance(it.read(now.state), Sum) for it in paths) else fields
        self._changes: dict[int, list[tuple[int, str, int]]] = {}
        self._latest: tuple[Any, list[int | None]] = None, []

    def _scores(self, state: Any) -> list[int | None]:
        if state is not self._latest[0]:
            then = Stand(self._now.game, state, self._now.is_over)
            self._latest = state, [then.total(then.paths(seat, self._fields)) for seat, _ in enumerate(state.names)]
        return self._latest[1]

    def follow(self, scene: Scene[Any], teller: Storyteller[Any]) -> None:
        if not self._fields:
            return
        for seat, (old, new) in enumerate(zip(self._scores(scene.before), self._scores(scene.after), strict=False)):
            if old is not None and new is not None and old != new:
                cause = "corrected" if scene.corrects else _cause(teller.sentences(scene), scene.after.names[seat])
                self._changes.setdefault(seat, []).append((scene.before.round, cause, new - old))

    def changes(self, seat: int) -> list[Term]:
        changes, amounts = self._changes.get(seat, []), Counter[str]()
        for number, cause, amount in changes:
            is_told = cause and len(changes) <= MOST_CHANGES
            amounts[f"round {number}: {cause}" if is_told else f"round {number}"] += amount
        return [Term(label, amount, "") for label, amount in amounts.items()]


def _cause(sentences: list[Sentence], name: str) -> str:
    return next((it.text.removesuffix(".") for it in sentences if name in it.text), "")


def points(now: Stand, changes: Callable[[int], list[Term]]) -> list[Points]:
    """The winners first, and then by score."""
    winners, found = now.game.winners(now.state), []
    for seat, owner in enumerate(owners(now.state.names)):
        paths = now.paths(seat, now.score[1])
        if not paths:
            return []
        total = now.total(paths)
        if total is None:
            paths = [it for field in now.ranked for it in now.paths(seat, [field]) if not now.hides(it)]
        values = [(it.path, it.read(now.state)) for it in paths]
        if total is not None and not any(isinstance(value, Sum) for _, value in values):
            terms = changes(seat)
            start = total - Sum(terms).total
            terms = [Term("at the start", start, ""), *terms] if start else terms
        else:
            terms = [
                term
                for path, value in values
                for term in (value.terms if isinstance(value, Sum) else [Term(path.meaning, value, path.rule)])
            ]
        found.append(Points(owner, total, terms, owner.name in winners, owner.name in now.state.conceded))
    return sorted(found, key=lambda it: (not it.has_won, it.has_left, -(it.total or 0)))
