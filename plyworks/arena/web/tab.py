"""One browser tab's engines, which live as long as its WebSocket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from threading import Event

from starlette.websockets import WebSocket, WebSocketDisconnect

from plyworks.arena.shared.thinker import Thinker, Thought
from plyworks.arena.web.messages import Json, field, parse, read_player, read_record
from plyworks.engines.core.errors import InputError
from plyworks.protocol.client import EngineError

SLOTS = 3  # one for each side, and one for hints


class Tab:
    """Each message ends the search before it. One that names a game starts another."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.loop = asyncio.get_running_loop()
        self.thinkers = [Thinker() for _ in range(SLOTS)]
        self.worker = ThreadPoolExecutor(1)
        self.unwanted = Event()

    async def serve(self) -> None:
        await self.socket.accept()
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                self._cancel()
                self.worker.submit(self._answer, message.get("text") or "", self.unwanted)
        finally:
            self._cancel()
            for thinker in self.thinkers:
                self.worker.submit(thinker.close)
            await asyncio.to_thread(self.worker.shutdown)

    def _cancel(self) -> None:
        self.unwanted.set()
        self.unwanted = Event()
        for thinker in self.thinkers:
            thinker.stop()

    def _answer(self, text: str, unwanted: Event) -> None:
        number = 0

        def reply(**answer: object) -> None:
            if not unwanted.is_set():
                asyncio.run_coroutine_threadsafe(self._send({"id": number, **answer}), self.loop)

        def report(thought: Thought) -> None:
            reply(info=asdict(thought))

        try:
            message = parse(text)
            number = field(message, "id", 0)
            if "game" in message and not unwanted.is_set():
                record = read_record(message)
                seat = read_player(message.get("player", {}), record.adapter())
                thinker = self.thinkers[field(message, "slot", 0) % SLOTS]
                reply(move=thinker.think(record, seat, report, unwanted))
        except (InputError, EngineError) as error:
            reply(error=str(error))
        except Exception as error:  # the worker would swallow it, and the page would wait for ever
            reply(error=f"internal error: {error!r}")

    async def _send(self, message: Json) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the tab has just closed
            await self.socket.send_json(message)
