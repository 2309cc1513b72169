"""The secrets in the addresses, and which phone has which seat. They outlive the server, in a file of their own."""

import hashlib
import os
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from referee import Table
from referee.home import data_folder, write_quietly

HOURS_KEPT = 24


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def people_at(table: Table) -> list[str]:
    position = table.position
    return position.game.people(position.state)


class Place(Struct):
    """`phone` tells who has taken the seat, and is empty while it is free."""

    secret: str = field(default_factory=new_secret)
    phone: str = ""


class Party(Struct, kw_only=True):
    """The players of an evening. `game` marks the game that they last played."""

    seats: dict[str, Place]
    game: str
    port: int = 0
    join: str = field(default_factory=new_secret)
    screen: str = field(default_factory=new_secret)
    host: str = field(default_factory=new_secret)

    @classmethod
    def at(cls, table: Table) -> "Party":
        """That of the same players, or of the same game if one was renamed since. Failing both, a fresh one."""
        players, game, kept = people_at(table), _mark(table), list(_kept())
        alike = [it for it in kept if set(it.seats) == set(players)]
        alike += [it for it in kept if it.game == game and it.seats.keys() & players]
        party = alike[0] if alike else cls(seats={}, game=game)
        party.game = game
        party.follow(players)
        return party

    def follow(self, players: Sequence[str]) -> None:
        """Takes up the table's names. A renamed player keeps their place."""
        gone = [place for name, place in self.seats.items() if name not in players]
        fresh = [name for name in players if name not in self.seats]
        renamed = dict(zip(fresh, gone, strict=True)) if len(fresh) == len(gone) else {}
        self.seats = {name: self.seats.get(name) or renamed.get(name) or Place() for name in players}

    def save(self) -> None:
        with suppress(OSError):
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            write_quietly(self._file, msgspec.json.encode(self))

    def forget(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    @property
    def _file(self) -> Path:
        return _folder() / f"{_digest(self.join.encode())}.json"


def _folder() -> Path:
    return data_folder() / "phones"


def _kept() -> Iterator[Party]:
    """Newest first. Those that have lain unused too long are deleted."""
    found = []
    for file in _folder().glob("*.json"):
        with suppress(OSError, msgspec.DecodeError):
            age = time.time() - file.stat().st_mtime
            if age > HOURS_KEPT * 3600:
                file.unlink()
            else:
                found.append((age, msgspec.json.decode(file.read_bytes(), type=Party)))
    return (party for _, party in sorted(found, key=lambda it: it[0]))


def _mark(table: Table) -> str:
    return _digest(os.fsencode(f"{table.path} {table.game} {table.position.run.seed}"))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
