"""What every request must pass before it reaches a page, and the headers on every response."""

from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # with no-referrer, a form would be sent with the Origin "null"
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """A foreign Host is how DNS rebinding shows, and a foreign Origin is another site's page in a player's browser."""

    def __init__(self, app: ASGIApp, names: Callable[[], Collection[str]]) -> None:
        self.app, self.names = app, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await self._answerer(Headers(scope=scope))(scope, receive, send_with_headers)

    def _answerer(self, headers: Headers) -> ASGIApp:
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host).strip("[]") not in self.names():
            return PlainTextResponse("The referee isn't served under this name. Use the address that it shows.", 400)
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return PlainTextResponse("Only the referee's own pages may ask this.", 403)
        return self.app
