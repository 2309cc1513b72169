"""The addresses. Each begins with a letter for its kind, and then its secret."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from urllib.parse import parse_qs, urlencode

import msgspec
from msgspec import Struct
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from referee import RefereeError
from referee_phones import pages
from referee_phones.desk import Desk, Json, Sent
from referee_phones.limits import LARGEST_BODY, LONGEST_ID, SECONDS_UNTIL_OFFLINE, Allowance
from referee_phones.party import HOURS_KEPT, new_secret
from referee_phones.room import matches
from referee_phones.streams import Streams

T = TypeVar("T")
Handler = Callable[[Request, str], Awaitable[Response]]
UNKNOWN = "This address isn't in use. Scan the code on the host's screen."


class Tapped(Struct):
    text: str = ""


class Decision(Struct):
    number: int
    allow: bool


class Routes:
    """A handler gets the request and, at a seat's address, its player."""

    def __init__(self, desk: Desk, streams: Streams) -> None:
        self.desk, self.streams, self.room, self.table = desk, streams, desk.room, desk.table
        self._allowances: defaultdict[str, Allowance] = defaultdict(Allowance)

    def app(self) -> Starlette:
        party = self.room.party
        join = partial(self._route, "/j", lambda secret: "" if matches(secret, party.join) else None)
        screen = partial(self._route, "/t", lambda secret: "" if matches(secret, party.screen) else None)
        host = partial(self._route, "/h", lambda secret: "" if matches(secret, party.host) else None)
        seat = partial(self._route, "/s", self.room.player_at)
        routes = [
            Route("/static/{name}", self.static),
            join("GET", "", self.join_page),
            join("POST", "", self.sit_down),
            *(kind("GET", "", self.screen_page) for kind in (screen, host)),
            *(kind("GET", "/events", self.events) for kind in (screen, host, seat)),
            *(kind("POST", "/here", self.here) for kind in (screen, host, seat)),
            host("POST", "/decide", self.decide),
            seat("GET", "", self.seat_page),
            seat("GET", "/view", self.view),
            seat("GET", "/panel/{name}", self.panel),
            seat("POST", "/line", self.line),
            seat("POST", "/taps", self.taps),
            seat("POST", "/appeal", self.appeal),
            seat("POST", "/leave", self.leave),
        ]
        handlers = {404: self._unknown, RefereeError: self._impossible, ClientDisconnect: self._impossible}
        app = Starlette(routes=routes, exception_handlers={**handlers, 500: self._fault}, max_body_size=LARGEST_BODY)
        app.router.redirect_slashes = False
        return app

    def _route(self, kind: str, holder: Callable[[str], str | None], method: str, path: str, handler: Handler) -> Route:
        async def admit(request: Request) -> Response:
            secret = request.path_params["secret"]
            if holder(secret) is None:
                raise HTTPException(404)
            if not self._allowances[secret].take():
                raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
            await request.body()
            player = holder(secret)  # the seat may have changed hands while the body came
            if player is None:
                raise HTTPException(404)
            self.room.note_use(player)
            return await handler(request, player)

        return Route(f"{kind}/{{secret}}{path}", admit, methods=[method])

    async def static(self, request: Request) -> Response:
        if found := pages.static_files().get(request.path_params["name"]):
            return Response(found.content, media_type=found.media_type)
        raise HTTPException(404)

    async def join_page(self, request: Request, _: str) -> Response:
        phone, wanted = _phone(request), request.query_params.get("for", "")
        place = self.room.party.seats.get(wanted)
        if place and matches(phone, place.phone):
            return RedirectResponse(f"/s/{place.secret}", 303)
        page = await self.desk.run(partial(pages.join, self.room, phone, wanted if place else ""))
        return _marking(HTMLResponse(page), request, phone)

    async def sit_down(self, request: Request, _: str) -> Response:
        phone, form = _phone(request), parse_qs((await request.body()).decode(errors="replace"))
        player = form.get("player", [""])[0]
        if player not in self.room.party.seats:  # renamed since the page was made
            return RedirectResponse(request.url.path, 303)
        place = self.room.sit_down(player, phone)
        address = f"/s/{place.secret}" if place else f"{request.url.path}?{urlencode({'for': player})}"
        return _marking(RedirectResponse(address, 303), request, phone)

    async def screen_page(self, request: Request, _: str) -> Response:
        return HTMLResponse(await self.desk.run(partial(pages.screen, self.room)))

    async def seat_page(self, request: Request, player: str) -> Response:
        return HTMLResponse(await self.desk.run(partial(pages.seat, self.room, player)))

    async def events(self, request: Request, _: str) -> Response:
        events = self.streams.events(request.path_params["secret"])
        return EventSourceResponse(events, ping=0, send_timeout=SECONDS_UNTIL_OFFLINE)

    async def here(self, request: Request, _: str) -> Response:
        self.streams.hear(request.path_params["secret"])
        return JSONResponse({})

    async def view(self, request: Request, player: str) -> Response:
        def look() -> Json:
            with self.table.held():
                return self.table.sit(player).view().as_json() | {"version": self.table.version}

        return JSONResponse(await self.desk.run(look))

    async def panel(self, request: Request, player: str) -> Response:
        name = request.path_params["name"]
        if name not in pages.PANELS:
            raise HTTPException(404)
        return JSONResponse({"html": await self.desk.run_unhurried(partial(pages.panel, self.room, player, name))})

    async def line(self, request: Request, player: str) -> Response:
        sent = await _read(request, Sent)
        if len(str(sent.id)) > LONGEST_ID:
            raise HTTPException(400, f"An id has at most {LONGEST_ID} characters.")
        return JSONResponse(await self.desk.answer(request.path_params["secret"], player, sent))

    async def taps(self, request: Request, player: str) -> Response:
        await self.streams.pushed()
        return JSONResponse(await self.desk.keypad(player, (await _read(request, Tapped)).text))

    async def appeal(self, request: Request, player: str) -> Response:
        return JSONResponse({"text": await self.desk.run(partial(self.room.appeal, player))})

    async def leave(self, request: Request, player: str) -> Response:
        self.room.free(player)
        return JSONResponse({})

    async def decide(self, request: Request, _: str) -> Response:
        decision = await _read(request, Decision)
        reply = await self.desk.run(partial(self.room.decide, decision.number, allow=decision.allow))
        self.room.tell_host([] if reply.secret or reply.fleeting else reply.blocks)
        return JSONResponse({"status": reply.status})

    async def _unknown(self, request: Request, _: Exception) -> Response:
        return HTMLResponse(pages.notice(UNKNOWN), 404)

    async def _impossible(self, request: Request, error: Exception) -> Response:
        return PlainTextResponse(str(error), 409)

    async def _fault(self, request: Request, fault: Exception) -> Response:
        self.desk.report(fault)
        return PlainTextResponse("The referee has a bug, and could not answer that.", 500)


async def _read(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The body is not the JSON that this address takes: {error}.") from None


def _phone(request: Request) -> str:
    """What tells this phone from the others: its cookie, or a fresh mark."""
    mark, fresh = request.cookies.get("phone", ""), new_secret()
    return mark if len(mark) == len(fresh) and mark.isascii() else fresh


def _marking(response: Response, request: Request, phone: str) -> Response:
    response.set_cookie("phone", phone, max_age=7 * HOURS_KEPT * 3600, path=request.url.path, httponly=True)
    return response
