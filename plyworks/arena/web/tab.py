"""The engines of one WebSocket, which live as long as it does: a tab's players, analysis or review."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from threading import Event

from starlette.websockets import WebSocket, WebSocketDisconnect

from plyworks.arena.shared.review import review, searcher
from plyworks.arena.shared.thinker import Thinker, labeller
from plyworks.arena.web.messages import Json, field, parse, read_analysis, read_player, read_record, seconds
from plyworks.arena.web.trees import read_tree, write_node
from plyworks.engines.core.errors import InputError
from plyworks.protocol.client import EngineError, Go

SLOTS = 3  # one for each side, and one for hints
REVIEW_SECONDS = 0.2  # for each position

Tell = Callable[[Json], None]  # sends progress to the page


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

        try:
            message = parse(text)
            number = field(message, "id", 0)
            if "game" in message and not unwanted.is_set():
                thinker = self.thinkers[field(message, "slot", 0) % SLOTS]
                search = _analyse if "analysis" in message else _review if "nodes" in message else _play
                reply(move=search(message, thinker, lambda info: reply(info=info), unwanted))
        except (InputError, EngineError) as error:
            reply(error=str(error))
        except Exception as error:  # the worker would swallow it, and the page would wait for ever
            reply(error=f"internal error: {error!r}")

    async def _send(self, message: Json) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the tab has just closed
            await self.socket.send_json(message)


def _play(message: Json, thinker: Thinker, tell: Tell, unwanted: Event) -> str:
    record = read_record(message)
    player = read_player(message.get("player", {}), record.adapter())
    if message.get("clock") is not None:
        player = player.on_clock(seconds(message, "clock"), seconds(message, "increment"))
    return thinker.think(record, player, lambda thought: tell(asdict(thought)), unwanted)


def _analyse(message: Json, thinker: Thinker, tell: Tell, unwanted: Event) -> str:
    """Goes on until the next message."""
    record, options = read_record(message), read_analysis(field(message, "analysis", {}))
    label = labeller(record)
    return thinker.search(record, options, Go(), lambda thought: tell(asdict(label(thought))), unwanted)


def _review(message: Json, thinker: Thinker, tell: Tell, unwanted: Event) -> None:
    """Tells what each step has made of the tree's main line: a position's node, and the next move's."""
    tree = read_tree(message)
    for step in review(tree, tree.root.end(), searcher(thinker, REVIEW_SECONDS, unwanted)):
        if unwanted.is_set():
            return
        line = tree.line(step.node)
        tell(
            {
                "ply": len(line.moves),
                "report": step.thought and asdict(labeller(line)(step.thought)),
                "nodes": [write_node(node) for node in [step.node, *step.node.variations[:1]]],
                "better": step.better,
            }
        )
