"""What is pushed to a page: the parts that change, and what its script must know."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from referee.summary import Summary
from referee_phones import news, pages
from referee_phones.room import Room, matches

ITEMS_ON_A_PHONE, ITEMS_ON_THE_SCREEN = 5, 8


class Notice(Struct, frozen=True):
    """A page shows each `key` once."""

    key: str
    text: str


class Frame(Struct, kw_only=True):
    """`run` changes when the server is restarted. A line that is half built is dropped when the `moment` changes."""

    run: str
    version: int
    title: str
    is_mine: bool
    moment: str
    parts: dict[str, str]
    notices: list[Notice]


def frames(room: Room, secrets: Sequence[str], join: str) -> dict[str, str]:
    """By address, as JSON. One that is no longer in use gets none."""
    with room.table.held():
        room.follow_names()
        items = news.latest(room.table, ITEMS_ON_THE_SCREEN)
        latest = pages.last_moves(room.table.host.summary(brief=True), items[:ITEMS_ON_A_PHONE])
        made = {secret: _frame(room, secret, items, latest, join) for secret in secrets}
    return {secret: msgspec.json.encode(frame).decode() for secret, frame in made.items() if frame}


def _frame(room: Room, secret: str, items: list[news.Item], latest: str, join: str) -> Frame | None:
    is_the_hosts = matches(secret, room.party.host)
    if player := room.player_at(secret):
        summary = room.table.sit(player).summary(brief=True)
        parts = pages.seat_parts(room, summary, latest)
    elif is_the_hosts or matches(secret, room.party.screen):
        summary = room.table.host.summary()
        parts = pages.screen_parts(room, summary, items, join, is_the_hosts=is_the_hosts)
    else:
        return None
    mark = "● " if summary.waits_for_me else ""
    return Frame(
        run=room.run,
        version=summary.version,
        title=" · ".join(dict.fromkeys([mark + news.headline(summary), summary.title])),
        is_mine=summary.waits_for_me,
        moment=repr((summary.round, summary.phase, summary.waits_for_me, summary.asks_me and summary.question)),
        parts={name: str(html) for name, html in parts.items()},
        notices=list(_notices(room, summary, items)),
    )


def _notices(room: Room, summary: Summary, items: list[news.Item]) -> Iterator[Notice]:
    for item in reversed(items):
        if item.corrects and (summary.player is None or item.seat != summary.player):
            yield Notice(f"change {item.version}", item.heading)
    if answer := room.answers.get(summary.player or ""):
        yield Notice(f"answer {answer.number}", answer.text)
