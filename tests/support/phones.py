"""A game that is served on loopback, and requests to it."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

from referee import Table
from referee.render.text import layout
from referee_phones.server import Server

NAME = "table.test"  # a browser treats localhost as secure, which would hide what plain http lacks


class Served:
    """`told` is what the host has been told."""

    def __init__(self, table, port=0):
        self.table, self.told = table, []
        self.server = Server(table, "127.0.0.1", port, NAME, self.told.extend)
        self.room, self.addresses = self.server.room, self.server.addresses
        self.port = self.room.party.port
        self.http = self.client()

    def client(self):
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, verify=False, timeout=60)

    def path(self, name):
        """Of a player's seat, or of `join`, `table` or `host`."""
        addresses = self.server.addresses
        return urlsplit(addresses["seats"].get(name) or addresses[name]).path

    def send(self, player, line, **more):
        response = self.http.post(f"{self.path(player)}/line", json={"line": line, **more})
        assert response.status_code == 200, response.text
        return response.json()

    @contextmanager
    def events(self, name):
        """Each as its kind and its data, without the pings."""
        with self.http.stream("GET", f"{self.path(name)}/events") as response:
            yield _events(response.iter_lines())

    def frame(self, name):
        with self.events(name) as events:
            return next(events)[1]

    @property
    def told_text(self):
        return "\n".join(line.text for line in layout(self.told))

    def stop(self):
        self.http.close()
        self.server.stop()


def _events(lines):
    kind, pings = "", 0
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "event":
            kind = value
        elif field == "data" and kind == "ping":
            pings += 1
            assert pings < 4, "the event that was waited for has not come"
        elif field == "data":
            yield kind, json.loads(value) if kind == "frame" else None


def new_table(game, players=("Ann", "Bob"), lines=(), save=None, **options):
    table = Table.new(game, players, save=save, seed=1, options=options)
    for line in lines:
        reply = table.send(line)
        assert reply.accepted, f"{line}: {reply.text}"
    return table
