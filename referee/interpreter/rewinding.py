"""The game as it stood before an earlier line."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.verbs import Verb
from referee.english import plural
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft, Memory
from referee.storage.log import LogEntry, names_through
from referee.storage.patches import Document

MENDING = "mending"  # the rule
_MENDS = ("amend", "insert", "strike")


class Moment:
    """Just before line `number`. Past the last line there is no `entry`."""

    def __init__(self, number: int, entry: LogEntry | None, game: Game[Any], saved: Document, seed: int) -> None:
        self.number, self.entry, self.game, self.saved, self._seed = number, entry, game, saved, seed

    @property
    def rolls(self) -> int:
        return int(self.saved["state"].get("rolls", 0))

    @cached_property
    def position(self) -> Position[Any]:
        try:
            return Position.load(self.game, self._seed, self.saved)
        except Invalid as error:
            raise _edited(self.number, f": {error}") from None


def moments(draft: Draft) -> Iterator[Moment]:
    """The present, and then back line by line. The draft's own line must be closed."""
    game, seed = draft.game, draft.position.run.seed
    yield Moment(len(draft.log) + 1, None, game, draft.position.saved(), seed)
    for number, entry, saved in draft.earlier():
        game = game.tracked_as(entry.track) if entry.track else game
        yield Moment(number, entry, game, saved, seed)


def moments_from(draft: Draft, number: int) -> list[Moment]:
    """From just before that line up to the present."""
    found = []
    for moment in moments(draft):
        found.append(moment)
        if moment.number == number:
            return found[::-1]
    if number > len(draft.log):
        raise no_such_line(draft, number)
    raise _edited(number)


def no_such_line(draft: Draft, number: int) -> Refused:
    return Refused(MENDING, f"There is no line {number}: the log has {plural(len(draft.log), 'line')}.")


def _edited(number: int, cause: str = "") -> Refused:
    return Refused(MENDING, f"The save was edited since line {number}, so the game can't be wound back to it{cause}.")


def replayable_verbs(draft: Draft) -> list[Verb]:
    """Those verbs of the table that leave a line."""
    return [verb for verb in draft.verbs if verb.claims or verb.word in ("force", "note")]


def draft_at(draft: Draft, moment: Moment) -> Draft:
    """For the same seat, under the name that it had then."""
    verbs = replayable_verbs(draft)
    seat = [*names_through(draft.log, draft.seat), draft.seat][moment.number - 1]
    earlier = Draft(moment.position, draft.log[: moment.number - 1], (), Memory(), verbs, seat)
    earlier.blind = draft.blind
    return earlier


def may_mend(draft: Draft, number: int) -> bool:
    """Whether the line is the seat's own."""
    name = names_through(draft.log, draft.seat)[number - 1]
    return name is None or draft.log[number - 1].belongs_to(name)


def records_a_mending(entry: LogEntry) -> bool:
    return bool(entry.remark) and entry.commands[0].text.partition(" ")[0] in _MENDS and not entry.commands[0].player


def turn_of(position: Position[Any]) -> tuple[int, str, int]:
    """What stays the same throughout one turn."""
    game, state = position.game, position.state
    phase, player = game.phase(state), game.turn(state)
    seat = state.names.index(player) if player in state.names else -1
    return state.round, phase if game.phases or phase == "setup" else "", seat
