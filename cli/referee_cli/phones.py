"""The host's side of the phones: `phones` at the prompt, and `referee serve`. The server is loaded when it starts."""

import re
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from referee import Invalid, RefereeError, Reply, Table
from referee.blocks import Block, Grid, Line
from referee_cli.screen import print_reply

if TYPE_CHECKING:
    from referee_phones.server import Server

# Nothing else is taken from the table language, so a player may still be called Phones.
_COMMAND = re.compile(
    r"phones(?: (?:(?P<action>allow|deny|free|off|reset|help)(?: (?P<argument>.+))?"
    r"|(?P<host>localhost|\d+\.[\d.]+)(?::(?P<port>\d{1,5}))?))?",
    re.IGNORECASE,
)
HELP = [
    ("phones", "seats the players on their phones, and shows the code to scan"),
    ("phones ADDRESS[:PORT]", "the same, on only that address of this machine"),
    ("phones allow [N], phones deny [N]", "answers a phone's request"),
    ("phones free PLAYER", "puts that phone out, so that another can take the seat"),
    ("phones reset", "changes every address, which puts all phones out"),
    ("phones off", "stops listening"),
]


def read_command(line: str) -> re.Match[str] | None:
    return _COMMAND.fullmatch(" ".join(line.split()).lower().replace("help phones", "phones help"))


class Phones:
    """`tell_host` is called from any thread, with what has happened on the phones."""

    def __init__(self, table: Table, tell_host: Callable[[Sequence[Block]], object] = lambda _: None) -> None:
        self.table, self.tell_host = table, tell_host
        self.server: Server | None = None

    def start(self, host: str | None = None, port: int | None = None, name: str = "") -> Reply:
        """Raises Invalid if it can't listen there."""
        from referee_cli.invitation import invitation
        from referee_phones.addresses import EVERYWHERE
        from referee_phones.server import Server

        if self.server is None or host:
            self.stop()
            self.server = Server(self.table, host or EVERYWHERE, port, name, lambda blocks: self.tell_host(blocks))
        return invitation(self.server)

    def stop(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()

    def answer(self, line: str) -> Reply | None:
        """None for a line that is not about the phones."""
        command = read_command(line)
        if command is None:
            return None
        actions: dict[str, Callable[[str], Reply]] = {
            "allow": lambda number: self._decide(number, allow=True),
            "deny": lambda number: self._decide(number, allow=False),
            "free": self._free,
            "off": self._off,
            "reset": self._reset,
            "help": lambda _: Reply(blocks=[Grid(HELP)]),
        }
        try:
            if command["action"]:
                return actions[command["action"]](command["argument"] or "")
            return self.start(command["host"], int(command["port"]) if command["port"] else None)
        except RefereeError as error:
            return Reply.turning_down(error)

    @property
    def status(self) -> str:
        """For the status bar; empty while the phones are off."""
        if self.server is None:
            return ""
        room, marks = self.server.room, {"online": "", "offline": " (offline)"}
        if requests := room.requests:
            number, request = next(iter(requests.items()))
            return f"`phones allow {number}`? {request.text}"
        seated = [name + marks[presence] for name, presence in room.presence.items() if presence in marks]
        return f"Phones at {self.server.site}: {', '.join(seated) or 'none yet'}"

    @property
    def _running(self) -> "Server":
        if self.server is None:
            raise Invalid("The phones are off. `phones` turns them on.")
        return self.server

    def _decide(self, number: str, *, allow: bool) -> Reply:
        room = self._running.room
        waiting = [str(it) for it in room.requests]
        if not waiting:
            raise Invalid("No phone is waiting for an answer.")
        if number not in waiting and (number or waiting[1:]):
            raise Invalid(f"Give the number of a request that is waiting: {', '.join(waiting)}.")
        return room.decide(int(number or waiting[0]), allow=allow)

    def _free(self, player: str) -> Reply:
        room = self._running.room
        if not player:
            raise Invalid("Whose seat? Type `phones free PLAYER`.")
        name = self.table.sit(player).player or ""
        room.free(name)
        return Reply(blocks=[Line(f"{name}'s phone is out.")])

    def _off(self, _: str) -> Reply:
        self.stop()
        return Reply(blocks=[Line("The phones are off. They keep their seats for when `phones` turns them on again.")])

    def _reset(self, _: str) -> Reply:
        old = self._running
        self.stop()
        old.room.party.forget()
        return self.start(old.host, old.room.party.port, old.name)


def serve_unattended(phones: Phones, invitation: Reply, as_json: bool) -> None:
    """Until Ctrl-C or SIGTERM. The host answers requests on the host's page."""

    def print_news(blocks: Sequence[Block]) -> None:
        print_reply(Reply(blocks=[it for it in blocks if not (isinstance(it, Line) and it.tone == "hint")]))

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        with suppress(KeyboardInterrupt):
            print_reply(invitation, as_json)
            if not as_json:
                phones.tell_host = print_news
            if phones.server:
                phones.server.wait()
    finally:
        phones.stop()
