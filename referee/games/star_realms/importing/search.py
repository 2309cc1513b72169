"""Finding moves for a whole log. What it leaves out is guessed, and taken back when a later line belies it."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

from referee.engine.position import Position
from referee.games.star_realms.importing.actions import Action, Doing
from referee.games.star_realms.importing.explaining import Explainer, Progress, gist
from referee.games.star_realms.importing.proposals import LOOKING_AHEAD
from referee.games.star_realms.state import State

HORIZON = 24  # turns after which a guess stands, which keeps the time in proportion to the log's length


class _Trail(Struct, frozen=True):
    """The commands of one action, after those of the `earlier` ones."""

    lines: tuple[str, ...]
    earlier: "_Trail | None"


class _Point(Struct, frozen=True):
    """The game before the action with that `index`."""

    index: int
    position: Position[State]
    trail: _Trail | None


def find_moves(start: Position[State], actions: Sequence[Action]) -> tuple[list[str], State]:
    """A line for each action that takes one, and the state at the end. Raises Refused where nothing fits."""
    return _Search(actions).run(start)


class _Search:
    def __init__(self, actions: Sequence[Action]) -> None:
        self.actions, self.progress = actions, Progress()
        self._seen: set[Hashable] = set()

    def run(self, start: Position[State]) -> tuple[list[str], State]:
        turns = deque([self._turn(_Point(0, start, None))], maxlen=HORIZON)
        while turns:
            point = next(turns[-1], None)
            if point is None:
                turns.pop()
            elif point.index == len(self.actions):
                return _lines(point.trail), point.position.state
            else:
                turns.append(self._turn(point))
        raise self.progress.failure or self.actions[0].place.disagreement("turn", "No move leads to this.")

    def _turn(self, start: _Point) -> Iterator[_Point]:
        """Each way through a turn. Few players leave cards in hand, so the ways that play them all come first."""
        with_cards_left = []
        steps = [iter([start])]
        while steps:
            point = next(steps[-1], None)
            if point is None:
                steps.pop()
            elif point.index == len(self.actions):
                yield point
            elif not self.actions[point.index].does(Doing.END):
                steps.append(self._step(point))
            elif point.position.state.active.hand:
                with_cards_left.append(point)
            else:
                yield from self._step(point)
        for point in sorted(with_cards_left, key=lambda it: it.position.state.active.hand):
            yield from self._step(point)

    def _step(self, point: _Point) -> Iterator[_Point]:
        """Where the app prints an effect under the next action, the two are explained together."""
        later = self.actions[point.index : point.index + LOOKING_AHEAD]
        action = later[0]
        self.progress.reach(action.place.number)
        attempts = [(action, 1, False), *([(action, 1, True)] if action.does(Doing.PLAY_ALL) else [])]
        if len(later) > 1 and not action.does(Doing.END) and _may_continue(action, later[1]):
            attempts.append((action.joined(later[1]), 2, True))
        found = False
        for attempt, length, thorough in attempts:
            if found and length == 1:
                continue
            for way in Explainer(attempt, later, self.progress, thorough=thorough).ways(point.position):
                found, key = True, (point.index + length, hash(gist(way.position.state)))
                if key not in self._seen:
                    self._seen.add(key)
                    yield _Point(point.index + length, way.position, _Trail(way.lines, point.trail))


def _may_continue(action: Action, following: Action) -> bool:
    """A gambit may have a card paid for."""
    pays = action.does(Doing.SCRAP) and following.does(Doing.BUY)
    return pays or following.does(Doing.ACTIVATE) or following.does(Doing.CHOOSE)


def _lines(trail: _Trail | None) -> list[str]:
    lines = []
    while trail:
        lines += ["; ".join(trail.lines)] if trail.lines else []
        trail = trail.earlier
    return lines[::-1]
