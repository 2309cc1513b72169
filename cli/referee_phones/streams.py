"""Pushing the game to the open pages. Each push holds all that a page shows, so a missed one costs nothing."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from referee_phones.limits import MOST_STREAMS, SECONDS_BETWEEN_PINGS, SECONDS_UNTIL_OFFLINE

SECONDS_TO_SHOW = 0.03
Event = dict[str, str]
# Gives each address's frame, and leaves out the addresses that are no longer valid.
Framer = Callable[[list[str]], Awaitable[dict[str, str]]]


class _Stream:
    def __init__(self, secret: str) -> None:
        self.secret, self.frame, self.ending = secret, "", ""
        self.woken = asyncio.Event()

    def end(self, reason: str) -> None:
        self.ending = reason
        self.woken.set()


class Streams:
    """It belongs to the server's loop. `on_presence` gets the secrets of the addresses that are being watched."""

    def __init__(self, framer: Framer, on_presence: Callable[[frozenset[str]], object]) -> None:
        self._framer, self._on_presence = framer, on_presence
        self._open: list[_Stream] = []
        self._heard: dict[str, float] = {}
        self._online: frozenset[str] = frozenset()
        self._is_due, self._is_idle = asyncio.Event(), asyncio.Event()
        self._is_idle.set()

    def wake(self) -> None:
        self._is_due.set()
        self._is_idle.clear()

    async def pushed(self) -> None:
        """Waits for a push that is under way. A busy thread would slow its writes, and any page on this machine."""
        await self._is_idle.wait()

    async def push_forever(self) -> None:
        while True:
            await self._is_due.wait()
            self._is_due.clear()
            streams = list(self._open)
            frames = await self._framer(list(dict.fromkeys(it.secret for it in streams))) if streams else {}
            for stream in streams:
                if stream.secret not in frames:
                    stream.end("unseated")
                elif frames[stream.secret] not in ("", stream.frame):
                    stream.frame = frames[stream.secret]
                    stream.woken.set()
            await asyncio.sleep(SECONDS_TO_SHOW)
            if not self._is_due.is_set():
                self._is_idle.set()

    async def events(self, secret: str) -> AsyncIterator[Event]:
        """The oldest stream of an address gives way to the newest, since a sleeping phone leaves dead ones behind."""
        stream = _Stream(secret)
        self._open.append(stream)
        for old in [it for it in self._open if it.secret == secret][:-MOST_STREAMS]:
            self._open.remove(old)
            old.end("replaced")
        self.hear(secret)
        self.wake()
        try:
            ping_at = time.monotonic() + SECONDS_BETWEEN_PINGS
            while not stream.ending:
                try:
                    await asyncio.wait_for(stream.woken.wait(), max(0, ping_at - time.monotonic()))
                except TimeoutError:
                    ping_at = time.monotonic() + SECONDS_BETWEEN_PINGS
                    yield {"event": "ping", "data": "-"}
                    continue
                stream.woken.clear()
                if not stream.ending:
                    yield {"event": "frame", "data": stream.frame}
            yield {"event": stream.ending, "data": "-"}
        finally:
            if stream in self._open:
                self._open.remove(stream)
            self.count_heads()

    def hear(self, secret: str) -> None:
        """A page has answered a ping. A stream alone proves nothing: a sleeping phone's looks open."""
        self._heard[secret] = time.monotonic()
        self.count_heads()

    def count_heads(self) -> None:
        recently = time.monotonic() - SECONDS_UNTIL_OFFLINE
        online = frozenset(it.secret for it in self._open if self._heard[it.secret] > recently)
        if online != self._online:
            self._online = online
            self._on_presence(online)

    def close(self) -> None:
        for stream in self._open:
            stream.end("closing")
