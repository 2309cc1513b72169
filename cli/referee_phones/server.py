"""The server, on a thread of its own, so that the prompt goes on beside it."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Thread
from typing import Any

import uvicorn

from referee import BadFile, Table
from referee.blocks import Block, Line
from referee_phones import addresses, frames, news
from referee_phones.addresses import EVERYWHERE, Candidate
from referee_phones.desk import Desk
from referee_phones.guard import Guard
from referee_phones.limits import MOST_CONNECTIONS
from referee_phones.room import Room
from referee_phones.routes import Routes
from referee_phones.streams import Streams

SECONDS_BETWEEN_ADDRESS_CHECKS = 10


class Server:
    """Listens from when it is made until `stop`. Raises Invalid if it can't.

    `name` is a host name that leads to this machine, for the addresses. `tell_host` is called from any thread, with
    what the host should read; with nothing, when only who is online has changed.
    """

    def __init__(
        self,
        table: Table,
        host: str = EVERYWHERE,
        port: int | None = None,
        name: str = "",
        tell_host: Callable[[Sequence[Block]], object] = lambda _: None,
    ) -> None:
        self.table, self.host, self.name = table, host, name
        self.room = room = Room(table, tell_host)
        listener = addresses.listen(host, port, room.party.port)
        room.party.port = listener.getsockname()[1]
        room.party.save()
        self.candidates = self._candidates()
        self._told = table.version
        self._loop = asyncio.new_event_loop()
        self._desk = Desk(room)
        self._streams = Streams(self._frames, self._note_presence)
        config = uvicorn.Config(
            Guard(Routes(self._desk, self._streams).app(), self._names),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",  # its messages would hold the addresses, and land in the prompt
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=15,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        room.on_change = partial(self._soon, self._streams.wake)
        self._unsubscribe = table.subscribe(self._note_change)
        self._thread = Thread(target=self._run, args=[listener], name="phones", daemon=True)
        self._thread.start()

    @property
    def site(self) -> str:
        """The host and port that the addresses name."""
        shown = self.name or self.candidates[0].address
        return f"{f'[{shown}]' if ':' in shown else shown}:{self.room.party.port}"

    @property
    def addresses(self) -> dict[str, Any]:
        party, base = self.room.party, f"http://{self.site}"
        return {
            "join": f"{base}/j/{party.join}",
            "table": f"{base}/t/{party.screen}",
            "host": f"{base}/h/{party.host}",
            "seats": {name: f"{base}/s/{place.secret}" for name, place in party.seats.items()},
        }

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(1)

    def stop(self) -> None:
        self._unsubscribe()
        self._soon(self._streams.close)
        self._uvicorn.should_exit = True
        self._thread.join()
        self.room.party.save()

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._serve(listener))
            finally:
                self._desk.close()

    async def _serve(self, listener: socket.socket) -> None:
        chores = [asyncio.create_task(it) for it in (self._streams.push_forever(), self._keep_watch())]
        await self._uvicorn.serve([listener])
        for chore in chores:
            chore.cancel()

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call)

    async def _keep_watch(self) -> None:
        """For phones that have fallen silent, lines from other programs, and a change of network."""
        written = 0
        for second in count(1):
            await asyncio.sleep(1)
            self._streams.count_heads()
            with suppress(OSError, BadFile):  # the next line says so
                if self.table.path and (latest := self.table.path.stat().st_mtime_ns) != written:
                    written = latest
                    await self._desk.run(self.table.refresh)
            if second % SECONDS_BETWEEN_ADDRESS_CHECKS == 0:
                self.room.party.save()  # which keeps it from expiring
                self._check_address()

    def _check_address(self) -> None:
        before, self.candidates = self.site, self._candidates()
        if self.site != before:
            text = f"This machine's address has changed to {self.site}. `phones` shows the code to scan again."
            self.room.tell_host([Line(text, "warning")])
            self._streams.wake()

    def _candidates(self) -> list[Candidate]:
        return addresses.candidates() if self.host in (EVERYWHERE, "") else [Candidate(self.host)]

    def _names(self) -> set[str]:
        own = ("localhost", "127.0.0.1", "::1", self.name, *(it.address for it in self.candidates))
        return {name.lower() for name in own if name}

    def _note_presence(self, online: frozenset[str]) -> None:
        self.room.online = online
        self.room.tell_host([])
        self._streams.wake()

    def _note_change(self, _: int) -> None:
        with self.table.held():
            if self._told == self.table.version:  # each hold around a line announces it, and one push is enough
                return
            self.room.follow_the_game()
            changes, self._told = self.table.changes(self._told), self.table.version
            if others := [it for it in changes if it.seat or it.elsewhere]:
                self.room.tell_host(news.for_the_host(self.table, others))

    async def _frames(self, secrets: list[str]) -> dict[str, str]:
        try:
            return await self._desk.run(partial(frames.frames, self.room, secrets, self.addresses["join"]))
        except Exception as fault:
            self._desk.report(fault)
            return dict.fromkeys(secrets, "")
