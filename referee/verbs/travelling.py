"""Going back and forth through the log by its patches, which judges no move again."""

from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from referee.blocks import Grid, Line
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.seats import OWN_SEAT
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft, changes_between
from referee.interpreter.rewinding import turn_of
from referee.setup.options import tracked
from referee.storage.log import LogEntry, Mending, names_through
from referee.storage.patches import difference, patched


class Way(Enum):
    UNDO = auto()
    REWIND = auto()  # likewise, but the lines that stay keep their mendings
    REDO = auto()


def travel(draft: Draft, count: int, way: Way) -> None:
    verb, source = ("redo", draft.undone) if way is Way.REDO else ("undo", draft.log)
    if count > len(source):
        left = f"{'is' if len(source) == 1 else 'are'} only {plural(len(source), 'line')}" if source else "is nothing"
        raise Refused("undo", f"There {left} to {verb}.")
    journey = _Journey(draft, way, verb)
    try:
        moved = [journey.step() for _ in range(count) if journey.source]
        position = Position.load(journey.game, draft.position.run.seed, journey.saved)
    except (ValueError, Invalid) as error:
        raise Refused("undo", f"The save was edited since, and the {verb} no longer works: {error}.") from None
    if way is not Way.REDO and (turn_of(position) != turn_of(draft.position) or len({it.round for it in moved}) > 1):
        journey.undone[-len(moved) :] = [replace(entry, across_turns=True) for entry in moved]
    draft.show(*(Line(f"{'Done again' if way is Way.REDO else 'Taken back'}: {entry.line}") for entry in moved))
    draft.corrects_a_secret |= any(entry.corrects_a_secret for entry in moved)
    if not draft.corrects_a_secret and (changes := changes_between(draft.position, position)):
        draft.show(Line("Make the table match:", "hands"), Grid([[text] for text in changes]))
    draft.show(*position.run.told)
    draft.jump(position)
    draft.note_change()
    draft.log, draft.undone = tuple(journey.log), tuple(journey.undone)


class _Journey:
    """Each step applies an entry's patch, and moves the entry over with that patch reversed."""

    def __init__(self, draft: Draft, way: Way, verb: str) -> None:
        self.way, self.verb, self.seat = way, verb, draft.seat
        self.game: Game[Any] = draft.game
        self.saved, self.log, self.undone = draft.position.saved(), list(draft.log), list(draft.undone)
        self.source, self.target = (self.undone, self.log) if way is Way.REDO else (self.log, self.undone)

    def step(self) -> LogEntry:
        entry = self.source.pop()
        if self.way is not Way.REDO:
            (self.seat,) = names_through([entry], self.seat)
        if self.seat and not entry.belongs_to(self.seat):
            raise Refused(OWN_SEAT, f"Only the host can {self.verb} a line that isn't {self.seat}'s own.")
        track = self.game.track if entry.track else ""
        entry = replace(entry, patch=self._apply(entry.patch, entry.track), track=track, across_turns=False)
        if entry.mending and (self.way is Way.UNDO or entry.mending.taken_back):
            entry = replace(entry, mending=self._exchange(entry.mending))
        self.target.append(entry)
        return entry

    def _exchange(self, mending: Mending) -> Mending:
        """Puts the other lines in place of those that the log has."""
        entries, track = tuple(self.log[mending.first - 1 :]), self.game.track
        self.log[mending.first - 1 :] = mending.entries
        return Mending(mending.first, entries, self._apply(mending.patch, mending.track), track, not mending.taken_back)

    def _apply(self, patch: str, track: str) -> str:
        before, self.saved = self.saved, patched(self.saved, patch)
        if track and track != self.game.track:
            self.game = tracked(self.game, track) if track == "score" else self.game.tracked_as(track)
        return difference(self.saved, before)
