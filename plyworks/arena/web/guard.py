"""Keeps other sites away from the server, and foreign content out of the page."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")  # any port, for SSH tunnels
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def objection(headers: Headers) -> str | None:
    """A foreign Host means DNS rebinding; a foreign Origin, a request from another site's page."""
    host = headers.get("host", "").lower()
    if not LOOPBACK.fullmatch(host):
        return "this server answers only to localhost and 127.0.0.1"
    if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
        return "this server answers only its own page"
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self.app
        if reason := objection(Headers(scope=scope)):
            app = PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(reason=reason)
        await app(scope, receive, send_with_headers)
