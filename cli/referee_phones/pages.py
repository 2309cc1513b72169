"""The pages and their parts, as HTML. Each is made from one seat's summary, so it holds no other seat's secret."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import segno
from jinja2.environment import TemplateModule
from msgspec import Struct

from referee import Table
from referee.blocks import Grid, HexMap, Line, Options, Owner
from referee.render.html import templates
from referee.sitting import Sitting
from referee.summary import Summary
from referee_phones import news
from referee_phones.keypads import lay_out
from referee_phones.lines import Outcome
from referee_phones.room import Room, SeatRequest, matches

MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class File(Struct, frozen=True):
    content: bytes
    media_type: str


@cache
def static_files() -> dict[str, File]:
    """All that is served without a secret. It holds nothing of any game."""
    found = [*(files(__package__) / "static").iterdir(), files("referee.render") / "templates" / "blocks.css"]
    kinds = ((it, MEDIA_TYPES.get(it.name.rpartition(".")[2])) for it in found)
    return {it.name: File(it.read_bytes(), kind) for it, kind in kinds if kind}


@cache
def _macros(name: str) -> Any:
    environment = templates(__package__)
    environment.globals |= {"news": news, "badge": _badge}
    module: TemplateModule = environment.get_template(f"{name}.html").module
    return module


def _badge(summary: Summary, name: str) -> str:
    return _drawn_badge(tuple(Owner(it.name, it.colour) for it in summary.standings), name)


@lru_cache(maxsize=64)
def _drawn_badge(owners: tuple[Owner, ...], name: str) -> str:
    """Every push shows every player's on every phone."""
    html: str = _macros("common").drawn_badge(owners, name)
    return html


def notice(text: str) -> str:
    return str(_macros("doors").notice(text))


def join(room: Room, phone: str, wanted: str) -> str:
    """`wanted` is the taken seat that this phone has asked for."""
    own = [name for name, place in room.party.seats.items() if matches(phone, place.phone)]
    is_waiting = SeatRequest(wanted, phone) in room.requests.values()
    return str(_macros("doors").join(room.table.host.summary(brief=True), room.presence, own, wanted, is_waiting))


def seat(room: Room, player: str) -> str:
    summary = room.table.sit(player).summary(brief=True)
    return str(
        _macros("seat").page(summary, seat_parts(room, summary, last_moves(summary, news.latest(room.table, 1))))
    )


def last_moves(summary: Summary, items: Sequence[news.Item]) -> str:
    html: str = _macros("seat").last_moves(items, summary.track == "score")
    return html


def seat_parts(room: Room, summary: Summary, latest: str) -> dict[str, str]:
    macros = _macros("seat")
    return {"top": macros.top(summary), "now": macros.now(summary, room.presence, latest)}


PANELS: dict[str, Callable[[Sitting], str]] = {
    "table": lambda seat: _macros("panels").table(seat.summary()),
    "log": lambda seat: _macros("panels").log(seat.summary()),
    "secrets": lambda seat: _macros("panels").secrets(seat.summary()),
    "more": lambda seat: _macros("panels").more(seat.summary(), seat.mending().options),
}


def panel(room: Room, player: str, name: str) -> str:
    return PANELS[name](room.table.sit(player))


def screen(room: Room) -> str:
    return str(_macros("screen").page(room.table.host.summary(brief=True)))


def screen_parts(
    room: Room, summary: Summary, items: Sequence[news.Item], join: str, *, is_the_hosts: bool
) -> dict[str, str]:
    macros, presence = _macros("screen"), room.presence
    code = _code(join) if is_the_hosts or "free" in presence.values() else ""
    return {
        "top": macros.top(summary, presence, urlsplit(join).netloc),
        "board": macros.board(summary),
        "side": macros.side(summary, items, code, room.requests if is_the_hosts else {}),
    }


@lru_cache(maxsize=2)
def _code(address: str) -> str:
    return str(segno.make(address, error="l").svg_inline(omitsize=True, light="#fff", border=3, svgclass="code"))


def keypad(table: Table, player: str, text: str) -> dict[str, Any]:
    """A keypad that is `ready` is sent, and never shown."""
    seat = table.sit(player)
    pad = seat.taps(text)
    summary = seat.summary()
    is_picking = any(it.kind == "place" or (it.kind == "piece" and not pad.typed) for it in pad.buttons)
    maps = [it for it in summary.maps if is_picking or (isinstance(it, HexMap) and it.tactical)]
    html = _macros("keypad").keypad(pad, lay_out(pad, is_asked=summary.asks_me), summary, maps, is_picking)
    leads_on = bool(pad.complete or pad.quick or pad.buttons or pad.more or pad.typed)
    return {"version": table.version, "text": pad.text, "ready": pad.ready, "leads_on": leads_on, "html": html}


def answer(outcome: Outcome, *, can_appeal: bool = False) -> dict[str, Any]:
    """The reply's JSON. Its `html` is what the page should open for the sender; a move is pushed to everybody."""
    reply, html = outcome.reply, ""
    if reply.fleeting or not outcome.changed:
        blocks = news.for_reading(reply.blocks)
        asked = next((n for n, it in enumerate(blocks) if isinstance(it, Line) and it.tone == "question"), len(blocks))
        said = blocks[:asked]  # the open question is on the page already
        others = [hit.id for hit in (reply.hits or [])[1:]]
        if others and isinstance(said[-1], Grid) and [row[0] for row in said[-1].rows] == others:
            said.pop()  # those entries get buttons
        options = [option for it in said if isinstance(it, Options) for option in it.options]
        html = _macros("panels").reply(reply, [it for it in said if not isinstance(it, Options)], options, can_appeal)
    return reply.as_json() | {"version": outcome.version, "changed": outcome.changed, "html": html}
