"""The routes."""

import json
import mimetypes
import os
from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from plyworks.arena.web import api
from plyworks.arena.web.guard import Guard
from plyworks.arena.web.messages import Json, parse
from plyworks.arena.web.tab import Tab
from plyworks.engines.core.errors import InputError

MAX_BYTES = 2 << 20  # of a file, or a line of moves
MAX_TREE_BYTES = 64 << 20  # of a game's tree, together with the file that it came from


class PageFiles(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        try:
            return super().lookup_path(path)
        except OSError:  # Windows refuses to look for a name such as "a?b"
            return "", None


def create_app() -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no module may be

    def load(body: bytes, request: Request) -> object:
        return api.load(body, request.query_params.get("name", ""), request.query_params.get("game", ""))

    def post(path: str, answer: Callable[[Json], Json], limit: int) -> Route:
        return Route(path, _endpoint(lambda body, _: answer(parse(body)), limit), methods=["POST"])

    routes = [
        Route("/api/games", _endpoint(lambda _body, _: api.games())),
        post("/api/view", api.view, MAX_BYTES),
        post("/api/refusal", api.refusal, MAX_BYTES),
        post("/api/arrange", api.arrange, MAX_BYTES),
        post("/api/list", api.list_games, MAX_TREE_BYTES),
        post("/api/open", api.open_game, MAX_TREE_BYTES),
        post("/api/describe", api.describe, MAX_TREE_BYTES),
        post("/api/save", api.save, MAX_TREE_BYTES),
        Route("/api/load", _endpoint(load), methods=["POST"]),
        WebSocketRoute("/api/engines", _engines),
        Mount("/", PageFiles(directory=api.STATIC, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)])


def _endpoint(
    answer: Callable[[bytes, Request], object], limit: int = MAX_BYTES
) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return PlainTextResponse(f"it is larger than the limit of {limit >> 20} MiB", 413)
        try:
            content = await run_in_threadpool(answer, bytes(body), request)
        except InputError as error:
            return PlainTextResponse(str(error)[:300].encode(errors="replace"), 400)
        return Response(json.dumps(content), media_type="application/json")

    return respond


async def _engines(socket: WebSocket) -> None:
    await Tab(socket).serve()
