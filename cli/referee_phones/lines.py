"""A phone's line on its way to the game: never against a later moment than it was made in, and holding nobody up."""

import time
from collections.abc import Callable

from msgspec import Struct

from referee import Invalid, Reply, Table
from referee.chance.progress import watching
from referee_phones.limits import SECONDS_FOR_A_SUM

PATIENCE = 0.05  # seconds for which a sum may keep the game to itself
MOVED_ON = "The game has moved on since that line was made, so it is not played. Look, and send it again if need be."


class Outcome(Struct, frozen=True):
    """`version` is the game's afterwards."""

    reply: Reply
    version: int
    changed: bool = False


class LongSum(Exception):
    """The line was given up, with nothing changed. `work_aside` can answer it."""


def play(table: Table, player: str, line: str, version: int | None) -> Outcome:
    """`version` is the one at which the line was made, if known. Raises LongSum."""
    with table.held():
        deadline = time.monotonic() + PATIENCE

        def watch(share: float) -> None:
            if share < 1 and time.monotonic() > deadline:
                raise LongSum

        table.refresh()
        before = table.version
        with watching(watch):
            if version not in (None, before) and _could_mean_something_else(table, player, line, version):
                return Outcome(Reply.turning_down(Invalid(MOVED_ON)), before)
            reply = table.sit(player).send(line)
        return Outcome(reply, table.version, table.version != before)


def _could_mean_something_else(table: Table, player: str, line: str, version: int | None) -> bool:
    copy = table.copy()
    copy.sit(player).send(line)
    made = copy.changes()
    if not made:  # it only looks, or is turned down anyway
        return False
    missed = table.changes(since=version or 0)
    are_all_known = bool(missed) and len(missed) == table.version - (version or 0)
    return not are_all_known or made[0].is_tied_to_its_moment or any(it.unsettles(player) for it in missed)


def work_aside(table: Table, player: str, line: str, is_wanted: Callable[[], bool]) -> Outcome:
    """Answers on a copy of the game, and gives way to whoever is using the real one."""
    deadline, copy = time.monotonic() + SECONDS_FOR_A_SUM, table.copy()

    def watch(share: float) -> None:
        if share < 1 and (time.monotonic() > deadline or not is_wanted()):
            raise Invalid(f"That takes more than {SECONDS_FOR_A_SUM} seconds. The host's prompt has no such limit.")
        with table.held():
            pass

    with watching(watch):
        reply = copy.sit(player).send(line)
    if copy.changes():
        reply = Reply.turning_down(Invalid("Long odds need a line of their own. Nothing was played."))
    return Outcome(reply, table.version)
