"""The work that requests need of the game. It is done in order on one thread, and long sums on a second."""

import asyncio
import os
import traceback
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any, TypeVar

from msgspec import Struct

from referee import Invalid, RefereeError, Reply
from referee.blocks import Line
from referee_phones import lines, pages
from referee_phones.limits import REPLIES_KEPT
from referee_phones.lines import LongSum, Outcome
from referee_phones.room import Room

T = TypeVar("T")
Json = dict[str, Any]


class Sent(Struct, frozen=True):
    """The body of `POST SEAT/line`."""

    line: str
    id: str | int | None = None
    version: int | None = None


class Desk:
    def __init__(self, room: Room) -> None:
        self.room, self.table = room, room.table
        self._game, self._aside = ThreadPoolExecutor(1, "game"), ThreadPoolExecutor(1, "sums")
        self._replies: defaultdict[str, dict[str | int, asyncio.Task[Json]]] = defaultdict(dict)
        self._summing: set[str] = set()
        self._unhurried = asyncio.Lock()
        self._keypad = lru_cache(maxsize=64)(lambda player, text, version: pages.keypad(self.table, player, text))
        self._is_open = True

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._game, work)

    async def run_unhurried(self, work: Callable[[], T]) -> T:
        """Such work queues apart, so that a line or a push waits for one piece of it at most."""
        async with self._unhurried:
            return await self.run(work)

    async def keypad(self, player: str, text: str) -> Json:
        def lay_out() -> Json:
            with self.table.held():
                return self._keypad(player, text, self.table.version)

        return await self.run_unhurried(lay_out)

    async def answer(self, secret: str, player: str, sent: Sent) -> Json:
        """An id that comes again gets the first reply, even while that is still being worked out."""
        replies = self._replies[secret]
        if sent.id is not None and sent.id in replies:
            return await asyncio.shield(replies[sent.id])
        task = asyncio.create_task(self._answer(player, sent))
        if sent.id is not None:
            replies[sent.id] = task
            if len(replies) > REPLIES_KEPT:
                del replies[next(iter(replies))]
        return await asyncio.shield(task)

    async def _answer(self, player: str, sent: Sent) -> Json:
        try:
            try:
                return await self.run(partial(self._play, player, sent))
            except LongSum:
                outcome = await self._sum(player, sent.line)
        except RefereeError as error:
            outcome = Outcome(Reply.turning_down(error), self.table.version)
        except Exception as fault:
            self.report(fault)
            bug = Invalid("The referee has a bug and could not finish that line. The log says what stands.")
            outcome = Outcome(Reply.turning_down(bug), self.table.version)
        return pages.answer(outcome)

    def _play(self, player: str, sent: Sent) -> Json:
        with self.table.held():
            outcome = lines.play(self.table, player, sent.line, sent.version)
            can_appeal = not outcome.changed and self.room.note_reply(player, outcome.reply)
        return pages.answer(outcome, can_appeal=can_appeal)

    async def _sum(self, player: str, line: str) -> Outcome:
        if player in self._summing:
            raise Invalid("Your last odds are still being worked out. Ask again once they are there.")
        self._summing.add(player)
        try:
            work = partial(lines.work_aside, self.table, player, line, lambda: self._is_open)
            return await asyncio.get_running_loop().run_in_executor(self._aside, work)
        finally:
            self._summing.discard(player)

    def report(self, fault: Exception) -> None:
        """Tells the host of a fault of our own, by its kind alone: its text could hold a secret."""
        if os.environ.get("REFEREE_DEBUG"):
            traceback.print_exception(fault)
        self.room.tell_host([Line(f"The referee has a bug: a phone met a {type(fault).__name__}.", "error")])

    def close(self) -> None:
        self._is_open = False
        for worker in (self._game, self._aside):
            worker.shutdown(cancel_futures=True)
