"""Who is at the table by phone, and what they have asked of the host. Any thread may call it.

Whoever needs both locks takes the table's first. The server's loop takes only the room's, so it never waits for a sum.
"""

import hmac
import re
from collections.abc import Callable, Sequence
from itertools import count
from threading import RLock
from typing import Literal

from msgspec import Struct

from referee import Invalid, Reply, Table
from referee.blocks import Block, Line
from referee_phones.limits import MOST_REQUESTS_TO_HOST
from referee_phones.party import Party, Place, new_secret, people_at

Presence = Literal["free", "online", "offline"]
_WRITES_A_FILE = re.compile(r"\bkeep\b", re.IGNORECASE)


class SeatRequest(Struct, frozen=True):
    """A phone asks for a seat that another has."""

    player: str
    phone: str

    @property
    def text(self) -> str:
        return f"Another phone asks for {self.player}'s seat."


class Appeal(Struct, frozen=True):
    """A refused line that the host could overrule. It lapses once the game is past `version`."""

    player: str
    line: str
    version: int
    text: str

    @property
    def forced(self) -> str:
        return f"{self.player}: force {self.line}"


class Answer(Struct, frozen=True):
    """What became of a player's appeal."""

    number: int
    text: str


class Room:
    """`on_change` is called when a page may have to change, and `tell_host` with what the host should read."""

    def __init__(self, table: Table, tell_host: Callable[[Sequence[Block]], object]) -> None:
        self.table, self.tell_host, self.party = table, tell_host, Party.at(table)
        self._sittings = {name: table.sit(name) for name in people_at(table)}  # each knows its player's new name
        self.run = new_secret()[:8]
        self.on_change: Callable[[], object] = lambda: None
        self.online: frozenset[str] = frozenset()  # the secrets of the addresses that are being watched
        self.answers: dict[str, Answer] = {}
        self._requests: dict[int, SeatRequest | Appeal] = {}
        self._appealable: dict[str, Appeal] = {}
        self._numbers, self._lock = count(1), RLock()

    def follow_the_game(self) -> None:
        """After a change: takes up new names, and drops the appeals that it has overtaken."""
        with self.table.held(), self._lock:
            self.follow_names()
            for number, request in self.requests.items():
                if isinstance(request, Appeal) and request.version != self.table.version:
                    self._answer(request, "The game moved on before the host had answered.")
                    del self._requests[number]
                elif request.player not in self.party.seats:
                    del self._requests[number]
        self.on_change()

    def follow_names(self) -> None:
        with self.table.held(), self._lock:
            if list(self.party.seats) != people_at(self.table):
                self.party.seats = {it.player or name: self.party.seats[name] for name, it in self._sittings.items()}
                self.party.follow(people_at(self.table))
                self.party.save()
                self._sittings = {name: self.table.sit(name) for name in people_at(self.table)}

    def player_at(self, secret: str) -> str | None:
        return next((name for name, it in self.party.seats.items() if matches(secret, it.secret)), None)

    @property
    def presence(self) -> dict[str, Presence]:
        return {name: self._presence(place) for name, place in self.party.seats.items()}

    def _presence(self, place: Place) -> Presence:
        if not place.phone:
            return "free"
        return "online" if place.secret in self.online else "offline"

    @property
    def requests(self) -> dict[int, SeatRequest | Appeal]:
        with self._lock:
            return dict(self._requests)

    def sit_down(self, player: str, phone: str) -> Place | None:
        """The seat, if it is free or this phone's already. Otherwise the host is asked."""
        with self._lock:
            place = self.party.seats[player]
            if not place.phone:
                place.phone = phone
                self._seats_changed(f"{player} has a phone.")
            if matches(phone, place.phone):
                return place
            self._ask(SeatRequest(player, phone))
            return None

    def note_use(self, player: str) -> None:
        """A seat that is reached by its own address is taken too."""
        with self._lock:
            if (place := self.party.seats.get(player)) and not place.phone:
                self.sit_down(player, new_secret())

    def free(self, player: str) -> None:
        """The seat gets another address, so that its phone is out."""
        with self._lock:
            self.party.seats[player] = Place()
            self._seats_changed(f"{player}'s seat is free for another phone.")

    def note_reply(self, player: str, reply: Reply) -> bool:
        """Whether this reply is a refusal that the host could overrule. If so, `appeal` means it."""
        with self.table.held():
            self._appealable.pop(player, None)
            line = self.table.sit(player).memory.refused
            if reply.status != "refused" or not line or _WRITES_A_FILE.search(line) or (reply.secret and ";" in line):
                return False
            why = " ".join(it.text for it in reply.blocks if isinstance(it, Line) and it.tone == "error")
            about = f"a line that holds a secret (rule {reply.rule})." if reply.secret else f"`{line}`. {why}"
            appeal = Appeal(player, line, self.table.version, f"{player} asks you to overrule {about}")
            outcome = self.table.host.preview(appeal.forced)
            if not (outcome.accepted and outcome.text):  # a line that only looks is never passed on
                return False
            self._appealable[player] = appeal
            return True

    def appeal(self, player: str) -> str:
        """Sends the player's last refusal to the host, and says whether that worked."""
        with self.table.held(), self._lock:
            appeal = self._appealable.get(player)
            if appeal is None or appeal.version != self.table.version:
                return "The game has moved on. Try the move again."
            return "Sent to the host." if self._ask(appeal) else "The host has too many requests to answer."

    def decide(self, number: int, *, allow: bool) -> Reply:
        """The host's answer to a request. The reply is for the host alone."""
        with self.table.held():
            self.table.refresh()
            self.follow_the_game()
            with self._lock:
                request = self._requests.pop(number, None)
                if request is None:
                    raise Invalid(f"No request has the number {number}. It may have lapsed as the game moved on.")
                reply = Reply(blocks=[Line("Turned down.")])
                if isinstance(request, Appeal):
                    reply = self.table.send(request.forced) if allow else reply
                    stands = allow and reply.accepted
                    self._answer(request, "The host allowed your move." if stands else "The host upheld the refusal.")
                elif allow:
                    self.party.seats[request.player] = Place(phone=request.phone)
                    self.party.save()
                    reply = Reply(blocks=[Line(f"{request.player}'s seat goes to that phone. The other one is out.")])
        self.on_change()
        return reply

    def _ask(self, request: SeatRequest | Appeal) -> bool:
        if request in self._requests.values():
            return True
        self._requests = {number: it for number, it in self._requests.items() if _asker(it) != _asker(request)}
        if len(self._requests) >= MOST_REQUESTS_TO_HOST:
            return False
        number = next(self._numbers)
        self._requests[number] = request
        self.tell_host(put_to_host(number, request))
        self.on_change()
        return True

    def _answer(self, appeal: Appeal, text: str) -> None:
        self.answers[appeal.player] = Answer(next(self._numbers), text)

    def _seats_changed(self, news: str) -> None:
        self.party.save()
        self.tell_host([Line(news, "quiet")])
        self.on_change()


def put_to_host(number: int, request: SeatRequest | Appeal) -> list[Block]:
    return [Line(request.text, "question"), Line(f"`phones allow {number}` or `phones deny {number}`", "hint")]


def matches(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _asker(request: SeatRequest | Appeal) -> str:
    return request.phone if isinstance(request, SeatRequest) else request.player
